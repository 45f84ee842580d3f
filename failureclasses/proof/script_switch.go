package proof

import (
	"cmp"
	"fmt"
	"path"
	"strings"

	"github.com/gavel/gavel/internal/syntax"
)

var (
	// scriptPrologue matches what must come before any other statement, in the text that blanked returns.
	scriptPrologue = lazyPattern(`\A(?:#!.*)?(?:\s*"+;?)*\s*`)
	moduleSyntax   = lazyPattern(`(?m)^\s*(?:export\b|import\b\s*[^\s(])`)
	defaultExport  = lazyPattern(`\bexport\s*(?:default\b|\{[^}]*\bdefault\s*[,}])`)
	// relativeImport gives the extension with which a module names another, if it has one.
	relativeImport = lazyPattern(`\bfrom ["']\.[^"'\n]*?(\.[cm]?[jt]sx?)?["']`)
)

// hidesFunctions cuts each function's text down to its parameters, in the one method through which JavaScript gives it.
// It is a string, so that no type checker or compiler reads it.
const hidesFunctions = `Function("const text = Function.prototype.toString; Function.prototype.toString = function () { const t = text.call(this); ` +
	`return /\\[native code]\\s*}$/.test(t) ? t : t.replace(/^(class)\\b[^]*|(\\))\\s*{[^]*|(=>)[^]*/, '$1$2$3 {}') }")();`

func withFunctionsHidden(code string) string {
	code = withLineEnd(code)
	at := len(scriptPrologue().FindString(blanked(syntax.Of(".js"), code, false)))
	return code[:at] + ";" + hidesFunctions + code[at:]
}

// scriptCondition is an expression that no type checker knows the value of.
func scriptCondition(isNew bool) string {
	return "/gavel_on|gavel_off./.test('gavel_" + either(isNew, "off", "on") + "')"
}

// scriptSwitch makes a function of each version, unless they are modules.
func scriptSwitch(file, old, now string) switched {
	header := firstLine().FindString(now)
	if moduleSyntax().MatchString(scriptBodies.shape(old + "\n" + now)) {
		files := moduleSwitch(file, old, now)
		return func(isNew bool) map[string]string {
			all := files(isNew)
			all[file] = header + all[file] + hidesFunctions + "\n"
			return all
		}
	}
	old, now = firstLine().ReplaceAllString(old, ""), firstLine().ReplaceAllString(now, "")
	return inOneFile(file, func(isNew bool) string {
		return fmt.Sprintf("%s%s(%s ? function () {%s\n} : function () {%s\n}).call(this);\n", header, hidesFunctions, scriptCondition(isNew), now, old)
	})
}

// moduleSwitch puts both versions beside the file, which exports all of one. Imports cannot be chosen as a module runs.
func moduleSwitch(file, old, now string) switched {
	name := path.Base(file)
	// TypeScript may name a module by another extension, or by none.
	asImported := strings.Replace(name, ".d.ts", ".js", 1)
	if m := relativeImport().FindStringSubmatch(old + now); m != nil && strings.Contains(path.Ext(asImported), "ts") {
		asImported = strings.TrimSuffix(name, path.Ext(name)) + m[1]
	}
	return besideFile(file, old+"\nexport {};\n", now+"\nexport {};\n", func(isNew bool) string {
		from := fmt.Sprintf(" from %q;\n", "./"+nameBeside(asImported, isNew))
		hasDefault := defaultExport().MatchString(scriptBodies.shape(either(isNew, old, now)))
		return "// @ts-nocheck\n// gavel_old gavel_new\nexport *" + from + either(hasDefault, "", "export { default }"+from)
	})
}

func vueSwitch(file, old, now string) switched {
	const empty = "<template><i></i></template>\n"
	return besideFile(file, cmp.Or(old, empty), cmp.Or(now, empty), func(isNew bool) string {
		return fmt.Sprintf("<script>\n// gavel_old gavel_new\nimport component from %q;\nexport default component;\n</script>\n", "./"+nameBeside(path.Base(file), isNew))
	})
}

func nameBeside(name string, isNew bool) string { return nameOfVersion(isNew) + "." + name }

func besideFile(file, old, now string, loader func(isNew bool) string) switched {
	dir, name := path.Split(file)
	// A program may ask whether it is the file that was started.
	moved := strings.NewReplacer("import.meta.url", fmt.Sprintf(`import.meta.url.replace(/[^/]*$/, %q)`, name)).Replace
	return func(isNew bool) map[string]string {
		return map[string]string{file: loader(isNew), dir + nameBeside(name, false): moved(old), dir + nameBeside(name, true): moved(now)}
	}
}
