#!/bin/sh
# Records the reports in this directory from the real test runners. See README.md.
set -u
out=$(cd "$(dirname "$0")" && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work" || exit 1
mkdir -p "$out/go" "$out/pytest" "$out/node"

scrub() {
	sed -e "s|$work|/src/shop|g" -e "s|$(go env GOROOT)|/usr/local/go|g" -e 's|hostname="[^"]*"|hostname="ci"|g' >"$out/$1"
}

echo 'module shop' >go.mod
gotest() { mkdir -p "$1" && printf 'package %s\n\nimport "testing"\n\n%s\n' "$1" "$2" >"$1/$1_test.go"; }
gorun() { name=$1 && shift && go test -json -vet=off -count=1 "$@" 2>/dev/null | scrub "go/$name.jsonl"; }
gotest pass 'func TestTotal(t *testing.T) { t.Run("empty cart", func(*testing.T) {}) }
func TestTax(t *testing.T) { t.Skip("no rates") }'
gotest fail 'func TestTotal(t *testing.T) {
	t.Run("empty", func(*testing.T) {})
	t.Run("two items", func(t *testing.T) { t.Error("got 4, want 5") })
}
func TestTotalRounds(*testing.T) {}'
gotest build 'func TestRefund(*testing.T) { refund() }'
gotest skip 'func TestTotal(t *testing.T) { t.Skip("no database") }'
gotest subskip 'func TestTotal(t *testing.T) { t.Run("postgres", func(t *testing.T) { t.Skip("no database") }) }'
gotest slow 'func TestTax(*testing.T) {}
func TestTotal(*testing.T) { for { } }'
gotest panics 'func TestTotal(*testing.T) { var cart []int; _ = cart[0] }'
gotest crash 'func TestTotal(*testing.T) { go panic("lost cart"); select {} }'
gotest load 'func init() { panic("no configuration") }
func TestTotal(*testing.T) {}'
mkdir bare && echo 'package bare' >bare/bare.go
for name in pass fail build skip subskip crash load; do gorun $name ./$name; done
gorun panic ./panics
gorun timeout -timeout 200ms ./slow
gorun zero -run TestNothing ./pass
gorun bare-and-pass ./bare ./pass
gorun build-and-fail ./build ./fail
gorun build-and-pass ./build ./pass
head -n 6 "$out/go/pass.jsonl" >"$out/go/cut.jsonl"

pyrun() {
	printf 'import os, signal, time, pytest\n%s\n' "$2" >test_cart.py
	rm -f report.xml
	${3:-} "${PYTHON:-python3}" -B -m pytest -q -p no:cacheprovider --junitxml=report.xml test_cart.py >/dev/null 2>&1
	scrub "pytest/$1.xml" <report.xml
}
pyrun pass 'def test_total(): pass
@pytest.mark.skip
def test_tax(): pass'
pyrun fail 'class TestCart:
    @pytest.mark.parametrize("n", [4, 5])
    def test_total(self, n): assert n == 5
def test_total_rounds(): pass'
pyrun load 'from cart import refund'
pyrun import 'def test_total():
    from os import refund'
pyrun setup '@pytest.fixture
def db(): raise OSError("no database")
def test_total(db): pass'
pyrun zero ''
pyrun skip 'def test_total(): pytest.skip("no database")'
pyrun timeout 'def test_tax(): pass
def test_total(): time.sleep(60)' 'timeout -s INT 5'

noderun() {
	printf 'const { test, describe, before } = require("node:test"), assert = require("node:assert");\n%s\n' "$2" >cart.test.js
	node --test --test-reporter=junit "${3:-cart.test.js}" 2>/dev/null | scrub "node/$1.xml"
}
noderun pass 'test("total", () => {}); describe("tax", () => { test("rounds", () => {}); });'
noderun fail 'test("total", () => assert.equal(4, 5)); test("total rounds", () => {});
describe("tax", () => { test("rounds", () => assert.equal(1, 2)); test("is zero", () => {}); });'
noderun load 'require("./cart");'
noderun hook 'describe("cart", () => { before(() => { throw new Error("no database"); }); test("total", () => {}); });'
noderun empty-file ''
mkdir none && noderun zero '' none
noderun skip 'test("total", { skip: "no database" }, () => {});'
noderun todo 'test("total", { todo: true }, () => assert.equal(4, 5)); test("tax", () => {});'
noderun timeout 'test("total", { timeout: 50 }, () => new Promise((done) => setTimeout(done, 500)));'
noderun parent 'test("cart", async (t) => { await t.test("total", () => {}); assert.equal(4, 5); });'
