package runner

import (
	"log"
	"os"
	"testing"
)

// TestMain gives the tests an empty home, since the search for a reviewer's files looks there.
func TestMain(m *testing.M) {
	home, err := os.MkdirTemp("", "home-")
	for _, name := range []string{"HOME", "XDG_CONFIG_HOME"} {
		if err != nil || os.Setenv(name, home) != nil {
			log.Fatal("cannot make a home directory: ", err)
		}
	}
	defer os.RemoveAll(home)
	m.Run()
}
