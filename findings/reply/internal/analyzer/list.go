package analyzer

import (
	"cmp"
	"iter"
	"slices"

	"github.com/gavel/gavel/findings"
	"github.com/gavel/gavel/findings/reply/internal/jsondoc"
	"github.com/gavel/gavel/findings/reply/internal/reading"
)

// keys is a path of keys into an object.
type keys = []string

// A listFormat is a report that has one object for each finding.
type listFormat struct {
	// tool names the program that writes it. Where several do, writer recognises one by the first finding.
	tool   string
	writer func(first jsondoc.Value) string
	// marks lists the keys that the first finding must have.
	marks []keys
	// under is the key of the list in a report that is an object. Its other fields are read by
	// report, which says whether they show the format even with no finding.
	under  string
	report func(v jsondoc.Value) (failure reading.Failure, isKnown bool)
	// streams is set when the tool can also write one finding on each line.
	streams bool

	// These say where a finding has each of its parts, and refine, if set, reads the parts that need more than a key.
	rule, file, line, endLine, column, detail, fix, severity keys
	refine                                                   func(f *findings.Finding, item jsondoc.Value)
}

// List reads a report in any of listFormats.
func List(v jsondoc.Value) (reading.Result, bool) {
	for i := range listFormats {
		if r, ok := listFormats[i].read(v); ok {
			return r, true
		}
	}
	return reading.Result{}, false
}

func (l *listFormat) read(v jsondoc.Value) (r reading.Result, ok bool) {
	var failure reading.Failure
	list, items := v, v.Children()
	if l.under != "" {
		list, items = v.Get(l.under), v.Each(l.under)
		failure, ok = l.report(v)
	}
	switch {
	case l.streams && l.marksFinding(v):
		items, r.Partial = slices.Values([]jsondoc.Value{v}), unterminated
	case ok, list.IsList() && l.marksFinding(list.First()):
		r.Expect(list.Count())
	default:
		return r, false
	}
	writer := toolNamed(l.tool)
	if l.writer != nil {
		writer = toolNamed(l.writer(list.First()))
	}
	r.AddTool(l.tool)
	r.Fail(failure)
	l.readFindings(&r, writer, items, "")
	writer.noteCaps(&r, r.Findings)
	finish(&r, v)
	return r, true
}

func (l *listFormat) marksFinding(item jsondoc.Value) bool {
	return l.marks != nil && !slices.ContainsFunc(l.marks, func(mark keys) bool { return !item.Get(mark...).Exists() })
}

// readFindings reads each item as a finding, which is in that file unless it names one.
func (l *listFormat) readFindings(r *reading.Result, writer *tool, items iter.Seq[jsondoc.Value], file string) {
	for item := range items {
		if !item.IsObject() {
			r.KeepUnreadable(item)
			continue
		}
		text := func(path keys) string { return item.Get(path...).Text() }
		f := findings.Finding{Rule: text(l.rule), File: cmp.Or(text(l.file), file), Detail: text(l.detail), Fix: text(l.fix)}
		reading.SetLines(&f, item.Get(l.line...).Integer(0), item.Get(l.endLine...).Integer(0))
		f.Column = item.Get(l.column...).Integer(0)
		reading.Rate(&f, text(l.severity))
		if l.refine != nil {
			l.refine(&f, item)
		}
		writer.keep(r, item, &f)
	}
}
