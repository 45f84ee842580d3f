package record_test

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gavel/gavel/contracts/record"
	"github.com/gavel/gavel/findings/change"
)

// checkout counts how often each file is opened.
type checkout struct {
	fstest.MapFS
	opened sync.Map
}

func (c *checkout) Open(name string) (fs.File, error) {
	count, _ := c.opened.LoadOrStore(name, new(atomic.Int32))
	count.(*atomic.Int32).Add(1)
	return c.MapFS.Open(name)
}

// briefOf returns a brief as it is sealed in a project whose checkout has those files, all of which git ignores.
func briefOf(t *testing.T, brief string, files fstest.MapFS) string {
	t.Helper()
	var r record.Record
	r.Brief = brief
	r.SetSources(record.Sources{Checkout: files, IsCheckedOut: true})
	require.NoError(t, r.Seal(treeOf(nil)))
	return r.Brief
}

func TestALargeFileIsSearchedAcrossItsStretches(t *testing.T) {
	const pair = "- name: DB_PASSWORD\n  value: orchid99\n"
	above := strings.Repeat("a: 1234\n", 1<<17-3) // the first stretch ends between the name and the value
	utf16 := []byte("\xff\xfe")
	for _, c := range []byte(above + pair) {
		utf16 = append(utf16, c, 0)
	}
	oneLine := "[" + strings.Repeat("1234567,", 1<<17-2) + `{"password":"orchid99"}]`
	for _, content := range []string{above + pair, string(utf16), oneLine} {
		assert.Regexp(t, "^REDACTED-.. maple77$", briefOf(t, "orchid99 maple77", fstest.MapFS{"dump.txt": {Data: []byte(content)}}))
	}
}

func TestDataDoesNotCrowdOutSettings(t *testing.T) {
	files := fstest.MapFS{"data/z/app.json": {Data: []byte(`{"password": "orchid99"}`)}, "data/notes.txt": {Data: []byte("DB_PASSWORD=maple77")}}
	for i := range 9000 {
		files[fmt.Sprint("data/", i, ".json")] = &fstest.MapFile{Data: []byte("{}")}
	}
	assert.Regexp(t, "^REDACTED-.. REDACTED-..$", briefOf(t, "orchid99 maple77", files))
}

func TestAChosenStringIsMaskedWhenALimitEndsTheSearch(t *testing.T) {
	for count, want := range map[int]string{10: `"orchid99", "maple"`, 9000: `"REDACTED-..", "maple"`} {
		files := fstest.MapFS{}
		for i := range count {
			files[fmt.Sprint("data/", i, ".json")] = &fstest.MapFile{Data: []byte("{}")}
		}
		var r record.Record
		r.Change.Files = []change.File{{Path: "a.py", Status: change.Added, Hunks: []change.Hunk{{New: 1, Text: "+connect(\"orchid99\", \"maple\")\n"}}}}
		r.SetSources(record.Sources{Checkout: files, IsCheckedOut: true})
		require.NoError(t, r.Seal(treeOf(nil)))
		assert.Regexp(t, want, r.Change.Files[0].Hunks[0].Text)
	}
}

func TestAFileIsReadOnceForThePacketAndTheRun(t *testing.T) {
	files := &checkout{MapFS: fstest.MapFS{"db.py": {Data: []byte("password = 'orchid99'")}, ".env": {Data: []byte("A=1")}}}
	tree := treeOf(map[string]string{"db.py": ""})
	var r record.Record
	r.Brief = "orchid99 maple77"
	r.SetSources(record.Sources{Checkout: files, IsCheckedOut: true})
	_, brief, err := r.MaskForModels(change.Change{}, tree)
	require.NoError(t, err)
	assert.Regexp(t, "^REDACTED-.. maple77$", brief)

	files.MapFS[".env"].Data = []byte("DB_PASSWORD=maple77") // as a check may write it
	require.NoError(t, r.Seal(tree))
	assert.Regexp(t, "^REDACTED-.. REDACTED-..$", r.Brief)
	count, _ := files.opened.Load("db.py")
	assert.EqualValues(t, 1, count.(*atomic.Int32).Load())
}

func BenchmarkUnchanged(b *testing.B) {
	const files, line = 2000, "\tsession.token, err = store.Load(ctx, key, \"orders\") // see https://example.com/orders\n"
	root, content := b.TempDir(), strings.Repeat(line, 100)
	for i := range files {
		dir := filepath.Join(root, fmt.Sprint("part", i/20))
		require.NoError(b, os.MkdirAll(dir, 0o700))
		require.NoError(b, os.WriteFile(filepath.Join(dir, fmt.Sprint(i, ".go")), []byte(content), 0o600))
	}
	b.SetBytes(int64(files * len(content)))
	for b.Loop() {
		var r record.Record
		r.SetSources(record.Sources{Checkout: os.DirFS(root), IsCheckedOut: true})
		require.NoError(b, r.Seal(change.FS(os.DirFS(root))))
	}
}

func TestTheEnvironmentIsReadAsASettingsFileIs(t *testing.T) {
	sealed := func(variable, brief string) string {
		var r record.Record
		r.Brief = brief
		r.SetSources(record.Sources{Environment: []string{"LANG=C", "EMPTY=", variable}})
		require.NoError(t, r.Seal(treeOf(nil)))
		return r.Brief
	}
	for variable, secret := range map[string]string{
		"DATABASE_URL=postgres://app:Maple7GroveHarbor42x@db/shop": "Maple7GroveHarbor42x",
		"DB=Server=db;User Id=app;Password=Maple7Grove;":           "Maple7Grove",
		"DB_PASSWORD=Maple7Grove\n":                                "Maple7Grove",
		"DB_PASSWORD=Ma(ple)7;$x":                                  "Ma(ple)7;$x",
		"DB_PASSWORD=Maple7's":                                     "Maple7's",
		"PGPASSWORD=tulip":                                         "tulip",
		"MAILGUN_KEY=maple77grove":                                 "maple77grove",
	} {
		assert.Regexp(t, "^It got REDACTED-.. here$", sealed(variable, "It got "+secret+" here"), variable)
	}
	for _, variable := range []string{"PWD=/shop42x", "OLDPWD=/shop42x", "DB_PASSWORD=postgres", "DB_HOST=shop42x", "USE_TOKEN=false"} {
		const brief = "In /shop42x postgres says false"
		assert.Equal(t, brief, sealed(variable, brief), variable)
	}
}

func TestABriefThatMentionsAPassword(t *testing.T) {
	assert.Regexp(t, "^Set the password to REDACTED-..\nfor Step2Guide$", briefOf(t, "Set the password to Maple7Grove\nfor Step2Guide", fstest.MapFS{}))
}
