package proof

// scriptPrologue matches what must come before any other statement, in the text that blanked returns.
var scriptPrologue = lazyPattern(`\A(?:#!.*)?(?:\s*"+;?)*\s*`)

// withStop returns a script that fails as it loads, in the first tree of a pair.
func withStop(file, code string) switched {
	code = withLineEnd(code)
	at := len(scriptPrologue().FindString(scriptShape(code)))
	return inOneFile(file, func(isSecond bool) string {
		return code[:at] + "if (" + scriptSwitch(!isSecond) + ") throw new Error('stopped by gavel');" + code[at:]
	}).files
}
