package config

import (
	"maps"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
	"go.yaml.in/yaml/v3"

	"github.com/gavel/gavel/contracts"
	"github.com/gavel/gavel/coordinator"
)

// gapProblems reports each entry of gaps that would silently do nothing.
func gapProblems(root *yaml.Node, levels map[coordinator.GapCode]coordinator.GapLevel) (problems []problem) {
	for _, code := range slices.Sorted(maps.Keys(levels)) {
		v := contracts.Violation{Path: []string{"gaps", string(code)}}
		switch known := gapCodes(); {
		case !slices.Contains(known, string(code)):
			v.Message = "no gap has this code (the codes are " + strings.Join(known, ", ") + ")"
		case levels[code] == coordinator.GapNote && !code.MayBeNote():
			v.Message = "this gap cannot be a note, since a reviewer may not have finished"
		default:
			continue
		}
		problems = append(problems, problem{lineOf(root, v.Path), v})
	}
	return problems
}

// gapCodes returns the codes from the decision's schema, which a test holds to the coordinator's constants.
func gapCodes() []string {
	var schema struct {
		Definitions struct {
			Gap struct {
				Properties struct {
					Code struct{ Enum []string }
				}
			}
		}
	}
	text, _ := contracts.Schema(contracts.Decision) // it is embedded, and a test reads it
	_ = json.Unmarshal(text, &schema, json.MatchCaseInsensitiveNames(true))
	return schema.Definitions.Gap.Properties.Code.Enum
}
