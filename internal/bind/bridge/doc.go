// Package bridge is the whole client SDK in a form that any language can use. Every binding is a thin layer on it:
// C and the helper process through a [Packer], and JavaScript directly.
//
// A [Client] has two halves. [Client.Update] runs a frame, and must be quick. All else is one of the [Calls], which
// takes JSON and gives a [Message], at once or later. What happens unasked is one of the [Notices].
//
// To give the bindings a new feature of the SDK, add a row to one of those tables. The C# and GDScript methods are
// generated from them. The tests of package sdk then say what C and JavaScript lack.
package bridge
