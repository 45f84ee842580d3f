package proof

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestAShellIsKnownByItsProgram(t *testing.T) {
	for line, want := range map[string]bool{
		"#!/bin/sh": true, "#! /bin/bash -e\r": true, "#!/usr/bin/env -S -u HOME A=1 zsh -f": true, "#!/bin/busybox ash": true, "#!/bin/ksh93": true,

		"#!/home/josh/bin/python3": false, "#!/usr/share/node": false, "#!/usr/bin/env fish": false, "#!/usr/bin/tclsh": false, "#!/bin/csh": false,
		"#!/usr/bin/env -S node --no-flush-bytecode": false, "#!": false, "# sh": false,
	} {
		assert.Equal(t, want, isShell("bin/fee", line+"\necho\n"), line)
	}
}

func TestAScriptIsInItsInterpretersLanguage(t *testing.T) {
	for line, want := range map[string]string{
		"#!/home/node/.pyenv/shims/python3.12": ".py", "#!/usr/share/perl5/bin/perl -w": ".pl", "#!/usr/bin/env -S uv run python": ".py",
	} {
		assert.Contains(t, languageOf("bin/fee", line+"\n").suffixes, want, line)
	}
}
