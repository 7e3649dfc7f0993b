package store

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"time"
)

// MaxWorlds limits the persistent worlds that one account has created.
const MaxWorlds = 20

// The ways in which the store refuses a match its world.
var (
	ErrTooManyWorlds = fmt.Errorf("an account can create %d persistent worlds; go back to one of yours by its code", MaxWorlds)
	ErrOusted        = errors.New("the world is open in another match")
)

// Worlds is the part that says who created which world. A world outlives its creator's account.
var Worlds = Part{
	Name: "worlds",
	Export: func(t *Tx, account string) (any, error) {
		codes, code := []string{}, ""
		err := t.Query(`SELECT code FROM worlds WHERE creator = $1`, account).Each(func() { codes = append(codes, code) }, &code)
		slices.Sort(codes)
		return codes, err
	},
	Link:  func(t *Tx, guest, account string) error { return t.passWorlds(guest, account) },
	Erase: func(t *Tx, account string) error { return t.passWorlds(account, "") },
}

func (t *Tx) passWorlds(from, to string) error {
	_, err := t.Exec(`UPDATE worlds SET creator = $2 WHERE creator = $1`, from, to)
	return err
}

// World is what it takes to wake a persistent world.
type World struct {
	ID, Game, Queue, Code string
	Unlisted              bool
	Attributes, Settings  map[string]string
}

// Holder is one owner's time with a match.
type Holder struct {
	Match string
	Epoch uint64
}

// Save is a world at one tick.
type Save struct {
	// Version is the game's.
	Version string
	Body    []byte
}

// World returns a world, or nil.
func (t *Tx) World(id string) (*World, error) {
	w := &World{ID: id}
	var attributes, settings []byte
	found, err := t.Query(`SELECT game, queue, code, unlisted, attributes, settings FROM worlds WHERE id = $1`, id).
		One(&w.Game, &w.Queue, &w.Code, &w.Unlisted, &attributes, &settings)
	if !found {
		return nil, err
	}
	return w, errors.Join(json.Unmarshal(attributes, &w.Attributes), json.Unmarshal(settings, &w.Settings))
}

// OpenWorld makes a match the only one that can save a world, which it creates if need be. creator may be empty.
func (t *Tx) OpenWorld(w World, creator string, by Holder) error {
	opened, err := t.Exec(`UPDATE worlds SET holder = $2, epoch = $3, tick = 0 WHERE id = $1`, w.ID, by.Match, int64(by.Epoch))
	if err != nil || opened > 0 {
		return err
	}
	var created int
	if _, err := t.Query(`SELECT COUNT(*) FROM worlds WHERE creator = $1 AND creator <> ''`, creator).One(&created); err != nil {
		return err
	}
	if created >= MaxWorlds {
		return ErrTooManyWorlds
	}
	attributes, _ := json.Marshal(w.Attributes) // strings cannot fail
	settings, _ := json.Marshal(w.Settings)
	_, err = t.Exec(`INSERT INTO worlds (id, game, queue, code, unlisted, attributes, settings, creator, holder, epoch, tick)
		VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, 0)`,
		w.ID, w.Game, w.Queue, w.Code, w.Unlisted, string(attributes), string(settings), creator, by.Match, int64(by.Epoch))
	return err
}

// LastSave returns a world's last save, which has no body if there is none. replaced is the version that had the
// world before the save's own, or "".
func (t *Tx) LastSave(id string) (last Save, replaced string, err error) {
	_, err = t.Query(`SELECT version, body FROM world_saves WHERE world = $1 ORDER BY number DESC LIMIT 1`, id).One(&last.Version, &last.Body)
	if err == nil {
		_, err = t.Query(`SELECT version FROM world_saves WHERE world = $1 AND version <> $2 ORDER BY number DESC LIMIT 1`, id, last.Version).
			One(&replaced)
	}
	return last, replaced, err
}

// SaveWorld stores a save, unless its holder has stored that tick or a later one. pending has the keys of the changes
// that are under way in it. It fails with [ErrOusted] if the world has a later holder.
func (t *Tx) SaveWorld(id string, by Holder, tick uint32, save Save, pending []string) error {
	var holder Holder
	var savedTick uint32
	switch _, err := t.Query(`SELECT holder, epoch, tick FROM worlds WHERE id = $1`, id).One(&holder.Match, &holder.Epoch, &savedTick); {
	case err != nil:
		return err
	case holder.Match != by.Match || holder.Epoch > by.Epoch:
		return ErrOusted
	case holder == by && savedTick >= tick:
		return nil
	}
	var err error
	exec := func(statement string, args ...any) {
		if err == nil {
			_, err = t.Exec(statement, append([]any{id}, args...)...)
		}
	}
	var last, lastOfOther int64
	_, errLast := t.Query(`SELECT COALESCE(MAX(number), 0) FROM world_saves WHERE world = $1`, id).One(&last)
	_, errOther := t.Query(`SELECT COALESCE(MAX(number), 0) FROM world_saves WHERE world = $1 AND version <> $2`, id, save.Version).One(&lastOfOther)
	err = cmp.Or(errLast, errOther)
	exec(`UPDATE worlds SET epoch = $2, tick = $3 WHERE id = $1`, int64(by.Epoch), int64(tick))
	exec(`DELETE FROM world_saves WHERE world = $1 AND number <> $2 AND number <> $3`, last, lastOfOther)
	exec(`INSERT INTO world_saves (world, number, version, saved_ms, body) VALUES ($1, $2, $3, $4, $5)`,
		last+1, save.Version, time.Now().UnixMilli(), save.Body)
	exec(`DELETE FROM held_receipts WHERE world = $1`)
	for _, key := range pending {
		exec(`INSERT INTO held_receipts (world, digest) VALUES ($1, $2)`, digestOf(key))
	}
	return err
}
