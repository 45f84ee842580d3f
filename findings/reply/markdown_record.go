package reply

import "slices"

// gatherRecords makes one item of each run of labelled parts ("File:", "Severity:", "Issue:") that has a severity.
func gatherRecords(parts []*part) []*part {
	if !slices.ContainsFunc(parts, (*part).isSeverityLabel) || parts[0].gathered {
		return parts
	}
	var out []*part
	for len(parts) > 0 {
		size := runLength(parts)
		run := parts[:max(size, 1)]
		parts = parts[len(run):]
		if !slices.ContainsFunc(run, (*part).isSeverityLabel) {
			out = append(out, run...)
			continue
		}
		for _, p := range run {
			p.gathered = true
		}
		record := &part{kind: kindBullet, children: run}
		if last := len(out) - 1; last >= 0 && out[last].kind == kindParagraph && out[last].label == "" {
			record.text, record.placed, out = out[last].text, out[last].placed, out[:last]
		}
		out = append(out, record)
	}
	return out
}

// runLength counts the labelled parts at the front, up to the first that repeats a label.
func runLength(parts []*part) int {
	var seen []string
	for i, p := range parts {
		if !roleOf(p.label).describesFinding() || slices.Contains(seen, p.label) {
			return i
		}
		seen = append(seen, p.label)
	}
	return len(parts)
}

func (p *part) isSeverityLabel() bool {
	role := roleOf(p.label)
	return (role == roleSeverity || role == rolePriority) && p.value != ""
}
