package store

import (
	"crypto/sha256"
	"errors"
	"time"
)

// Part is a feature's tables, as far as they hold anything about accounts. Through it they take part in linking,
// exporting and erasing, each of which is one transaction over all parts.
type Part struct {
	// Name is the part's key in an export.
	Name string
	// Export returns all that the part holds about an account, for encoding/json.
	Export func(tx *Tx, account string) (any, error)
	// Link moves a guest's rows to an account. Where both have a row under one key, the account's stays. Erase
	// is called for the guest afterwards, so Link need not delete the rest.
	Link func(tx *Tx, guest, account string) error
	// Erase leaves no trace of an account.
	Erase func(tx *Tx, account string) error
}

// ErrLinkedElsewhere refuses to link a guest a second time.
var ErrLinkedElsewhere = errors.New("the guest is linked to another account")

// Resolve returns the account under which to store what a match has for a player, since a guest may have been linked
// meanwhile. began is when the match was made. It returns "" if the account has been erased since: store nothing then.
func (t *Tx) Resolve(account string, began time.Time) (string, error) {
	linked, err := t.LinkOf(account)
	if err != nil || linked != "" {
		return linked, err
	}
	erased, err := t.Query(`SELECT 1 FROM erasures WHERE digest = $1 AND erased_ms >= $2`, digestOf(account), began.UnixMilli()).One(new(int))
	if err != nil || erased {
		return "", err
	}
	return account, nil
}

// LinkOf returns the account to which a guest has been linked, or "".
func (t *Tx) LinkOf(guest string) (account string, err error) {
	_, err = t.Query(`SELECT account FROM links WHERE guest = $1`, guest).One(&account)
	return account, err
}

// Link gives a guest's progress to an account. A repeat changes nothing.
func (t *Tx) Link(parts []Part, guest, account string) error {
	switch linked, err := t.LinkOf(guest); {
	case err != nil || linked == account:
		return err
	case linked != "":
		return ErrLinkedElsewhere
	}
	for _, part := range parts {
		if err := part.Link(t, guest, account); err != nil {
			return err
		}
		if err := part.Erase(t, guest); err != nil {
			return err
		}
	}
	_, err := t.Exec(`INSERT INTO links (guest, account) VALUES ($1, $2)`, guest, account)
	return err
}

// GuestsOf returns the guests that have been linked to an account.
func (t *Tx) GuestsOf(account string) ([]string, error) {
	guests := []string{}
	var guest string
	err := t.Query(`SELECT guest FROM links WHERE account = $1`, account).Each(func() { guests = append(guests, guest) }, &guest)
	return guests, err
}

// Export returns all that is stored about an account, by part.
func (t *Tx) Export(parts []Part, account string) (map[string]any, error) {
	guests, err := t.GuestsOf(account)
	if err != nil {
		return nil, err
	}
	all := map[string]any{"account": account, "linked_guests": guests}
	linked, err := t.LinkOf(account)
	if err != nil {
		return nil, err
	}
	if linked != "" {
		all["linked_to"] = linked
	}
	for _, part := range parts {
		all[part.Name], err = part.Export(t, account)
		if err != nil {
			return nil, err
		}
	}
	return all, nil
}

// Erase deletes all that is stored about an account and the guests that were linked to it. Only a digest of each
// stays for a while, by which [Tx.Resolve] keeps matches that are under way from storing more.
func (t *Tx) Erase(parts []Part, account string, now time.Time) (found bool, err error) {
	guests, err := t.GuestsOf(account)
	if err != nil {
		return false, err
	}
	names, before := append(guests, account), t.changed
	for _, name := range names {
		for _, part := range parts {
			if err := part.Erase(t, name); err != nil {
				return false, err
			}
		}
	}
	if _, err := t.Exec(`DELETE FROM links WHERE account = $1 OR guest = $1`, account); err != nil {
		return false, err
	}
	found, t.erased = t.changed > before, true
	for _, name := range names {
		_, err := t.Exec(`INSERT INTO erasures (digest, erased_ms) VALUES ($1, $2)
			ON CONFLICT (digest) DO UPDATE SET erased_ms = excluded.erased_ms`, digestOf(name), now.UnixMilli())
		if err != nil {
			return false, err
		}
	}
	return found, nil
}

func digestOf(account string) []byte {
	sum := sha256.Sum256([]byte(account))
	return sum[:]
}
