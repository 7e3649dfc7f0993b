// Package codec2 reads and writes what protocol 2 adds to protocol 1. docs/contributors/protocol2.md specifies it.
//
// On a clean link, each datagram is linked to the one before, and is of no use without it. An entity that has had one
// of protocol 1's records is then a member of the chain: every snapshot codes it against its rows in the snapshots
// just before, with no id and no bases. The members of a class form blocks, in which a range coder spends a fraction
// of a bit on what is as expected.
//
//	datagram  protocol 1's, with one more bit in the header, and blocks after the own lane
//	block     for each member: its fate, and unless it leaves, a record
//	record    the still cells that have changed, and each moving cell's distance from its forecast
//
// The code's probabilities are fixed, and a record depends only on the entity's own rows. So clients share records,
// and those with the same members share whole blocks.
package codec2
