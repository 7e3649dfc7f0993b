//go:build !postgres

package teststore

var kinds = []kind{sqlite}
