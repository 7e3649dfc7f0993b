// Package e2e has the raid's tests that need Tickhall's repository and more than Go, so "tickhall new" leaves it out.
package e2e
