// Package facade hands on a type under a name of its own.
package facade

import "example.com/fixtures/src/missingrbac/layered/controller"

type Janitor = controller.Janitor
