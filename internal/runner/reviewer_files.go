package runner

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gavel/gavel/contracts/record"
	"github.com/gavel/gavel/findings"
	"github.com/gavel/gavel/internal/commandfiles"
	"github.com/gavel/gavel/internal/files"
	"github.com/gavel/gavel/internal/git"
)

// fileKind says what it means when one of a reviewer's files changes while the reviewer runs.
type fileKind int

const (
	// A person edits code and prompts, so they count as the reviewer saw them.
	codeOrPrompt fileKind = iota
	// A program may stamp its own settings, so they count as the run has left them.
	settings
	// Any other file that changes is the reviewer's own state or output, and does not count.
	other
)

// reviewerFile is a file, or a variable of the environment, whose edit may make a reviewer another one.
type reviewerFile struct {
	kind   fileKind
	digest string
	// isCleanReply is set for a recorded reply that finds nothing. Such a reply is no reason to ask again.
	isCleanReply bool
}

// reviewerFiles maps a digest of each one's name to how it was at one time.
type reviewerFiles map[string]reviewerFile

// fileReader finds and reads reviewers' files. A nil env is gavel's own.
type fileReader struct {
	checkout commandfiles.Checkout
	digests  commandfiles.Digests
	env      []string
	// repo is nil outside git.
	repo *git.Repo
}

func (r fileReader) filesOf(command []string) reviewerFiles {
	all, found := reviewerFiles{}, r.checkout.Find(command)
	add := func(name, content string, file reviewerFile) {
		key := fmt.Sprintf("%.4x", sha256.Sum256([]byte(name)))
		file.digest = fmt.Sprintf("%.6x", sha256.Sum256([]byte(all[key].digest+content))) // a name may mean several files
		all[key] = file
	}
	for _, file := range found.Files {
		info, err := os.Stat(file.Path)
		if err != nil || !info.Mode().IsRegular() || file.IsLogOrKey() {
			continue
		}
		kind := kindOf(file)
		if isFlag := kind == other && info.Size() == 0; !isFlag {
			sum, _ := r.digests.Of(commandfiles.StampOf(file.Path)) // what gavel cannot read, the reviewer cannot either
			add(file.Name, string(sum[:]), reviewerFile{kind: kind, isCleanReply: kind == other && isCleanReply(file.Path)})
		}
	}
	env := r.env
	if env == nil {
		env = os.Environ()
	}
	chooseModel, named := found.Variables(slices.Sorted(slices.Values(env)))
	for _, key := range found.GitSettings() {
		if r.repo != nil {
			chooseModel = append(chooseModel, r.repo.Setting(key))
		}
	}
	add("$MODEL", strings.Join(chooseModel, "\x00"), reviewerFile{kind: settings})
	for _, entry := range named {
		name, value, _ := strings.Cut(entry, "=")
		add("$"+name, value, reviewerFile{kind: other})
	}
	return all
}

func isCleanReply(path string) bool {
	text, _ := files.ReadText(path, files.Limit{What: "a reply", Bytes: 4 << 10}) // a longer one has something to say
	attempt, _ := record.NewAttempt(text)
	read, err := attempt.Reply()
	hasDoubt := read.Stance == findings.Objects || len(read.Loose) > 0 ||
		slices.ContainsFunc(read.Criteria, func(a findings.CriterionAnswer) bool { return a.Status != findings.Met })
	leavesOpen := slices.ContainsFunc(read.Previous, func(a findings.PreviousAnswer) bool { return a.Status != findings.Fixed })
	findsNothing := len(read.Findings) == 0 && !hasDoubt && !leavesOpen
	return err == nil && read.Status == findings.OK && findsNothing
}

func kindOf(file commandfiles.File) fileKind {
	isData := filepath.Ext(file.Path) == ".json" && !commandfiles.IsCalledSettings(file.Path)
	switch {
	case file.IsProgram, commandfiles.IsScript(file.Path):
		return codeOrPrompt
	case commandfiles.HasOutputsName(file.Path), isData:
		return other
	case commandfiles.IsPrompt(file.Path):
		return codeOrPrompt
	case commandfiles.HasSettingsName(file.Path):
		return settings
	}
	return other
}

// mayGo marks a file whose removal does not make a reviewer another one.
const mayGo = "?"

// digests returns what a recording keeps of the files, given how they were when the run had ended. Each is NAME:CONTENT, with
// no content for a file that does not count. After a failure, one of no known kind may have been its cause, and ends in mayGo.
func (all reviewerFiles) digests(after reviewerFiles, failed bool) (list []string) {
	for name, left := range after {
		seen, wasThere := all[name]
		switch {
		case !wasThere && left.kind != settings, left.kind == other && seen != left:
			list = append(list, name+":")
		case left.kind == other && failed:
			list = append(list, name+":"+left.digest+mayGo)
		case left.kind == codeOrPrompt:
			list = append(list, name+":"+seen.digest)
		default:
			list = append(list, name+":"+left.digest)
		}
	}
	slices.Sort(list)
	return list
}

// match reports whether the files are those of an earlier round's digests: none that counts is new, edited or gone.
func (all reviewerFiles) match(digests []string) bool {
	known := 0
	for _, digest := range digests {
		name, content, _ := strings.Cut(digest, ":")
		file, isThere := all[name]
		content, mayBeGone := strings.CutSuffix(content, mayGo)
		isGoneAsAllowed := mayBeGone && !isThere
		isExcused := content == "" || file.isCleanReply || isGoneAsAllowed
		if content != file.digest && !isExcused {
			return false
		} else if isThere {
			known++
		}
	}
	return known == len(all)
}
