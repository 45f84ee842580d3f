//go:build !linux && !darwin

package files

import "errors"

// exchange is not something that this system can do in one step.
func exchange(_, _ string) error { return errors.ErrUnsupported }
