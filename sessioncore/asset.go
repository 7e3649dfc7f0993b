package sessioncore

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"slices"
	"sync"

	"github.com/tickhall/tickhall/sessioncore/internal/corev1"
)

// Asset is read-only data, such as a level's geometry. Each side loads it outside the tick, and matches that
// use the same bytes share one T. Checkpoints and baselines carry only its hash.
type Asset[T any] struct{ key }

// NewAsset returns the handle of an asset.
func NewAsset[T any](name string) *Asset[T] { return &Asset[T]{key{name}} }

// Name returns the name that the asset was declared with.
func (a *Asset[T]) Name() string { return a.name }

// AssetRules say where an asset comes from. Both functions may run on any goroutine.
type AssetRules[T any] struct {
	// Read returns the bytes that a match's settings choose. Players can set the settings of a private match,
	// so choose from a list or an embedded file system, and never open a path from them.
	Read func(settings map[string]string) ([]byte, error)
	// Parse runs once for each distinct content, unless 64 others have been used since.
	Parse func(data []byte) (T, error)
}

// With gives the asset its rules, for [Rules.Parts].
func (a *Asset[T]) With(rules AssetRules[T]) Part {
	return partFunc(func(g *Game) error {
		if rules.Read == nil || rules.Parse == nil {
			return fmt.Errorf("asset %s: it needs a Read and a Parse function", a.name)
		}
		g.assets = append(g.assets, &assetType{
			key: &a.key, index: len(g.assets), read: rules.Read,
			parse: func(data []byte) (any, error) { return rules.Parse(data) },
		})
		return g.claim("asset", a.name)
	})
}

// Of returns this match's asset. Other matches share it, so never change it. On a stage that has not joined yet,
// it is the zero T.
func (a *Asset[T]) Of(r Reader) (asset T) {
	w := r.world()
	if i := lookup(w.game.assets, &a.key).index; i < len(w.assets) {
		asset, _ = w.assets[i].(T)
	}
	return asset
}

// assetType is a compiled [Asset].
type assetType struct {
	*key
	index int
	read  func(map[string]string) ([]byte, error)
	parse func([]byte) (any, error)

	mu     sync.Mutex
	parsed []parsedAsset // the one that was last used comes last
}

// maxParsed is how many contents of one asset are kept for later matches. Settings can choose without end, as when
// a level is generated from a seed.
const maxParsed = 64

type parsedAsset struct {
	sum   [sha256.Size]byte
	asset any
}

// cached returns the asset with a hash, if that is among those kept.
func (a *assetType) cached(hash []byte) (asset any, ok bool) {
	a.mu.Lock()
	defer a.mu.Unlock()
	i := slices.IndexFunc(a.parsed, func(p parsedAsset) bool { return bytes.Equal(p.sum[:], hash) })
	if i < 0 {
		return nil, false
	}
	found := a.parsed[i]
	a.parsed = append(slices.Delete(a.parsed, i, i+1), found)
	return found.asset, true
}

// load reads what the settings choose. A match that moves would stand still meanwhile, so one that knows the hash
// takes what is kept.
func (a *assetType) load(settings map[string]string, known []byte) (asset any, hash []byte, err error) {
	if asset, ok := a.cached(known); ok {
		return asset, known, nil
	}
	defer func() {
		if value := recover(); value != nil {
			err = fmt.Errorf("it panicked: %v", value)
		}
	}()
	data, err := a.read(settings)
	if err != nil {
		return nil, nil, err
	}
	sum := sha256.Sum256(data)
	a.mu.Lock()
	defer a.mu.Unlock()
	if i := slices.IndexFunc(a.parsed, func(p parsedAsset) bool { return p.sum == sum }); i >= 0 {
		asset = a.parsed[i].asset
		a.parsed = slices.Delete(a.parsed, i, i+1)
	} else {
		asset, err = a.parse(data)
	}
	if err != nil {
		return nil, nil, err
	}
	if len(a.parsed) == maxParsed {
		a.parsed = slices.Delete(a.parsed, 0, 1)
	}
	a.parsed = append(a.parsed, parsedAsset{sum, asset})
	return asset, sum[:], nil
}

// loadAssets loads what the settings choose. known holds the hashes of a match that has begun.
func (g *Game) loadAssets(settings map[string]string, known [][]byte) (assets []any, hashes [][]byte, err error) {
	for i, a := range g.assets {
		var hash []byte
		if i < len(known) {
			hash = known[i]
		}
		asset, hash, err := a.load(settings, hash)
		if err != nil {
			return nil, nil, fmt.Errorf("asset %s: %w", a.name, err)
		}
		assets, hashes = append(assets, asset), append(hashes, hash)
	}
	return assets, hashes, nil
}

// acceptTerms checks that this program can take part in a match that another began, and loads its assets.
func (g *Game) acceptTerms(terms *corev1.Terms) ([]any, error) {
	if terms.GetGame() != g.Name() || terms.GetVersion() != g.version {
		return nil, fmt.Errorf("the match is of %.64q version %.64q, and this program has %q version %q: use a build of the match's version",
			terms.GetGame(), terms.GetVersion(), g.Name(), g.version)
	}
	if err := checkRates(terms); err != nil {
		return nil, err
	}
	assets, hashes, err := g.loadAssets(terms.Settings, terms.Assets)
	for i, hash := range hashes {
		if i >= len(terms.Assets) || !bytes.Equal(hash, terms.Assets[i]) {
			return nil, fmt.Errorf("asset %s differs from the one that the match began with: install the same data on both sides", g.assets[i].name)
		}
	}
	return assets, err
}
