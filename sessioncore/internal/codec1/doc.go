// Package codec1 reads and writes protocol 1, which docs/contributors/protocol.md specifies.
//
// It is frozen. Released clients and servers speak it, and stored journals hold its records, so no change here may
// alter a bit that is written or the meaning of one that is read. A better code belongs in a package of its own.
// The fixtures in package v1test hold this one to the first release.
//
// It only codes. What to send, and against which bases, is for its callers to decide.
//
// # Records
//
// A [Coder] codes a row against up to three earlier rows that the reader also has, its bases. A cell is either still
// or moving, by those rows alone. A record is:
//
//	for each still cell that differs from the newest base: 1, the gap since the last such cell, its value
//	0
//	for each moving cell: its distance from where it was heading
//
// So still cells cost one bit between them, and steady motion costs a bit or two a cell. Nothing but the
// rows and their ages goes into the code, so readers that hold the same rows can share a record.
//
// # Datagrams
//
// A client sends an [Upload]. A server sends a snapshot, as one or more datagrams that are each useful alone:
//
//	header   generation, sequence, tick, part, echo, late
//	events   0, or 1, the first event's number and the events
//	steps    the player's own lane and then the rest, each by ascending entity id:
//	           1         a record of the next id
//	           0 1 gap   a record of a later id
//	           0 0 op    new bases, a removal, the end of the own lane, or the end
//	pieces   of the patches of large lists and maps, in a game that has some
package codec1
