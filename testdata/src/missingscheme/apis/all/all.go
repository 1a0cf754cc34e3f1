// Package all collects the API packages.
package all

import (
	appsv1 "k8s.io/api/apps/v1"
	"k8s.io/apimachinery/pkg/runtime"

	shopv1 "example.com/fixtures/src/missingscheme/apis/v1"
)

var builder = runtime.SchemeBuilder{appsv1.AddToScheme}

func init() { builder = append(builder, shopv1.SchemeBuilder.AddToScheme) }

func AddToScheme(scheme *runtime.Scheme) error { return builder.AddToScheme(scheme) }
