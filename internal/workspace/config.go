package workspace

import (
	"fmt"
	"path/filepath"

	"github.com/gavel/gavel/coordinator"
	"github.com/gavel/gavel/findings/change"
	"github.com/gavel/gavel/internal/config"
	"github.com/gavel/gavel/internal/files"
)

var configLimit = files.Document("a configuration")

// loadConfig takes the configuration from a file if one is named, else from the tip of the base,
// else the harmless part of the change's own.
func (w *Workspace) loadConfig(file string) error {
	var own config.Config
	edited, err := w.Edited(coordinator.ConfigFile)
	if err != nil {
		return err
	}
	if edited {
		if own, _, err = readConfig(w.Head); err != nil {
			w.ConfigDamage = err.Error()
		}
	}
	if file != "" {
		w.Config, err = ReadConfigFile(file)
		return err
	}
	base, found, err := readConfig(w.Tip)
	switch {
	case err != nil:
		return fmt.Errorf("on the base, %w; until it is mended there, give a good one with --config", err)
	case found:
		w.Config, w.Config.Source = base, coordinator.ConfigFile+" on the base"
	case edited:
		w.Config, w.Config.Source = own.FirstDay(), "the change's own "+coordinator.ConfigFile+" (reviewers and checks only, as the base has none)"
	default:
		// Passing over a misnamed file would silently drop its roster.
		const misnamed = ".gavel.yml"
		if _, found, err = change.ReadFile(w.Tip, misnamed); found {
			return fmt.Errorf("the base has %s, which gavel does not read; rename it to %s", misnamed, coordinator.ConfigFile)
		}
	}
	return err
}

// ReadConfigFile reads a configuration that the caller names.
func ReadConfigFile(file string) (config.Config, error) {
	text, err := files.ReadText(file, configLimit)
	if err != nil {
		return config.Config{}, err
	}
	c, err := config.Parse(file, text)
	c.Source = "--config " + filepath.Base(file)
	return c, err
}

func readConfig(tree change.Tree) (c config.Config, found bool, err error) {
	text, found, err := ReadText(tree, coordinator.ConfigFile, configLimit)
	if err == nil && found {
		c, err = config.Parse(coordinator.ConfigFile, text)
	}
	return c, found, err
}

// ReadText returns the text of a file in a tree, and whether it is there.
func ReadText(tree change.Tree, path string, limit files.Limit) (text string, found bool, err error) {
	content, found, err := change.ReadFile(tree, path)
	if err != nil || !found {
		return "", false, err
	}
	text, err = files.Decode(content, path, limit)
	return text, true, err
}

// Edited reports whether the change adds or alters the file at path.
func (w *Workspace) Edited(path string) (bool, error) {
	after, found, err := change.ReadFile(w.Head, path)
	if err != nil || !found {
		return false, err
	}
	before, found, err := change.ReadFile(w.Base, path)
	return !found || before != after, err
}
