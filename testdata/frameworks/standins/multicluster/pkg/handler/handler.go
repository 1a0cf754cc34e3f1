package handler

import (
	"sigs.k8s.io/controller-runtime/pkg/cluster"
	"sigs.k8s.io/controller-runtime/pkg/handler"
)

type EventHandlerFunc = func(string, cluster.Cluster) handler.EventHandler

func EnqueueRequestForObject(string, cluster.Cluster) handler.EventHandler { return nil }

func Lift(handler.EventHandler) EventHandlerFunc { return nil }
