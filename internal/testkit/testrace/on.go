//go:build race

package testrace

// enabled says whether the race detector is built in.
const enabled = true
