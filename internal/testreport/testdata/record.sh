#!/bin/sh
# Records the reports in this directory from the real test runners: record.sh [RUNNER...]. See README.md.
set -u
out=$(cd "$(dirname "$0")" && pwd)
top=$(mktemp -d)
trap 'rm -rf "$top"' EXIT

# save NAME writes standard input, without the names of this machine. A run that left no report leaves no file.
save() {
	sed -e "s|$work|/src/shop|g" -e "s|$(go env GOROOT)|/usr/local/go|g" -e 's|hostname="[^"]*"|hostname="ci"|g' \
		-e 's|/[^ (:"]*/node_modules/|/src/shop/node_modules/|g' -e 's|[^ (:"]*/lib/python3[.0-9]*/|/usr/lib/python3/|g' >"$out/$runner/$1"
	test -s "$out/$runner/$1" || rm "$out/$runner/$1"
}

# junit NAME COMMAND... saves the report.xml that the command writes. With extension=json, that holds JSON.
junit() {
	name=$1 && shift && : >report.xml
	"$@" >/dev/null 2>&1
	echo "$runner/$name: exit status $?, $(wc -c <report.xml) bytes"
	save "$name.${extension:-xml}" <report.xml
}

# signal NAME COMMAND... sends a signal to the command once one of its tests has created the file "started".
# With group=-, its workers get the signal too, as from a terminal.
signal() {
	rm -f started
	(until test -e started; do sleep 0.2; done && sleep 0.5 && kill -s "$1" -- "${group:-}$(cat pid)") &
	shift
	setsid -w sh -c 'echo $$ >pid && exec "$@"' sh "$@"
}

go_packages() {
echo 'module shop' >go.mod
gotest() { mkdir -p "$1" && printf 'package %s\n\nimport "testing"\n\n%s\n' "$1" "$2" >"$1/$1_test.go"; }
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
gotest flaky 'import "os"
func TestTotal(t *testing.T) { if os.Mkdir("tried", 0o700) == nil { t.Error("got 4, want 5") } }
func TestTax(*testing.T) {}'
gotest killed 'import ("os"; "syscall")
func TestTax(*testing.T) {}
func TestTotal(*testing.T) { syscall.Kill(os.Getpid(), syscall.SIGKILL); select {} }'
gotest waits 'import ("os"; "time")
func TestTax(*testing.T) {}
func TestTotal(*testing.T) { os.WriteFile("../started", nil, 0o600); time.Sleep(5 * time.Second) }'
}

record_go() {
go_packages
gorun() { name=$1 && shift && go test -json -vet=off -count=1 "$@" 2>/dev/null | save "$name.jsonl"; }
for name in pass fail build skip subskip crash load killed; do gorun $name ./$name; done
gorun panic ./panics
gorun timeout -timeout 200ms ./slow
gorun zero -run TestNothing ./pass
gorun bare-and-pass ./bare ./pass
gorun build-and-fail ./build ./fail
gorun build-and-pass ./build ./pass
head -n 6 "$out/go/pass.jsonl" >"$out/go/cut.jsonl"
gorun count -count=2 ./flaky && rm -r flaky/tried
gotestsum --rerun-fails --packages ./flaky --jsonfile events.jsonl -- -vet=off -count=1 >/dev/null 2>&1
save rerun.jsonl <events.jsonl
group=- signal INT go test -json -vet=off ./pass ./waits 2>/dev/null | save sigINT.jsonl
}

record_gotestsum() {
go_packages
sum="gotestsum --junitfile report.xml"
for name in pass fail build skip subskip crash load killed; do junit $name $sum -- -vet=off -count=1 ./$name; done
junit panic $sum -- -vet=off ./panics
junit timeout $sum -- -vet=off -timeout 200ms ./slow
junit zero $sum -- -vet=off -run TestNothing ./pass
junit bare-and-pass $sum -- -vet=off ./bare ./pass
junit build-and-pass $sum -- -vet=off ./build ./pass
junit count $sum -- -vet=off -count=2 ./flaky && rm -r flaky/tried
junit flaky $sum --rerun-fails --packages ./flaky -- -vet=off -count=1
junit rerun-fail $sum --rerun-fails=1 --packages ./fail -- -vet=off -count=1
for name in INT TERM; do group=- junit sig$name signal $name $sum -- -vet=off -count=1 ./pass ./waits; done
}

record_pytest() {
pyrun() {
	printf 'import os, signal, time, pytest\n%s\n' "$2" >test_cart.py
	name=$1 && shift 2 && rm -rf tried
	junit "$name" ${with:-} pytest -q -p no:cacheprovider --junitxml=report.xml "$@"
}
export PYTHONDONTWRITEBYTECODE=1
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
pyrun exception 'def test_total(): {}["cart"]'
pyrun teardown '@pytest.fixture
def db():
    yield
    raise OSError("no database")
def test_total(db): pass'
pyrun xfail '@pytest.mark.xfail
def test_total(): assert 4 == 5
def test_tax(): pass'
pyrun subtests 'def test_total(subtests):
    for n in range(3):
        with subtests.test(n=n): assert n < 5'
pyrun unittest 'import unittest
class Cart(unittest.TestCase):
    def test_total(self):
        for n in range(3):
            with self.subTest(n=n): self.assertLess(n, 5)'
pyrun subtests-fail 'def test_total(subtests):
    for n in range(3):
        with subtests.test(n=n): assert n < 1'
pyrun bail 'def test_total(): assert 4 == 5
def test_tax(): pass' -x
pyrun exit 'def test_tax(): pass
def test_total(): pytest.exit("stop")'
flaky='def test_total():
    if not os.path.exists("tried"): os.mkdir("tried"); assert 4 == 5'
pyrun flaky "$flaky" --reruns 1
pyrun rerun-fail 'def test_total(): assert 4 == 5' --reruns 1
waits='def test_tax(): pass
def test_total(): open("started", "w"); time.sleep(5)'
pyrun timeout "$waits" --timeout 1
pyrun workers 'def test_tax(): pass
def test_total(): pass' -n 2
pyrun killed 'def test_tax(): pass
def test_total(): os.kill(os.getpid(), signal.SIGKILL)' -n 1
with="signal INT" pyrun workers-sigINT "$waits" -n 1
for sig in INT TERM KILL; do with="signal $sig" pyrun sig$sig "$waits"; done
}

record_node() {
noderun() {
	printf 'const { test, describe, before } = require("node:test"), assert = require("node:assert");\n%s\n' "$2" >cart.test.js
	node --test --test-reporter=junit "${3:-cart.test.js}" 2>/dev/null | save "$1.xml"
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
}

# scripts COMMAND... runs the cases that vitest and jest share.
scripts() {
	command=$*
	jsrun() {
		printf '%s\n' "$2" >cart.test.js
		name=$1 && shift 2
		junit "$name" ${with:-} $command "$@"
	}
	echo '{}' >package.json
	jsrun pass 'test("total", () => {}); test.skip("fee", () => {}); describe("tax", () => { test("rounds", () => {}); });'
	jsrun same-name 'test("total", () => expect(4).toBe(5)); test("total", () => {});'
	jsrun same-name-pass 'test("total", () => {}); test("total", () => {});'
	jsrun fail 'test("total", () => expect(4).toBe(5)); describe("tax", () => { test("rounds", () => {}); });'
	jsrun exception 'test("total", () => { null.total; });'
	jsrun skip 'test.skip("total", () => {});'
	jsrun todo 'test.todo("total");'
	jsrun timeout 'test("total", () => new Promise((done) => setTimeout(done, 500)), 50);'
	jsrun bail 'test("total", () => expect(4).toBe(5)); test("tax", () => {});' --bail=1
	flaky='let tries = 0; test("total", () => expect(++tries).toBe(2));'
	if test "${runner%-json}" = jest; then jsrun flaky "jest.retryTimes(1); $flaky"; else jsrun flaky "$flaky" --retry=1; fi
	# The rest have a second file that passes, which a partial report would show alone.
	echo 'test("fee", () => {});' >fee.test.js
	jsrun load 'refund(); test("total", () => {});'
	jsrun empty-file ''
	jsrun hook 'describe("cart", () => { beforeAll(() => { throw new Error("no database"); }); test("total", () => {}); });'
	jsrun after-hook 'afterAll(() => { throw new Error("no database"); }); test("total", () => {});'
	jsrun unhandled 'test("total", async () => { Promise.reject(new Error("lost cart")); await new Promise((done) => setTimeout(done, 50)); });'
	jsrun killed 'test("tax", () => {}); test("total", () => { process.kill(process.pid, "SIGKILL"); });' --maxWorkers=2 --no-cache
	waits='test("tax", () => {}); test("total", () => { require("fs").writeFileSync("started", ""); return new Promise((done) => setTimeout(done, 4000)); });'
	for sig in INT TERM KILL; do with="signal $sig" jsrun sig$sig "$waits"; done
	rm ./*.test.js && junit zero $command --passWithNoTests
}

record_vitest() { scripts vitest run --globals --reporter=junit --outputFile=report.xml; }

# scripts_as_json COMMAND... leaves out the cases that tell only JUnit's writers apart.
scripts_as_json() { extension=json && scripts "$@" --outputFile=report.xml && rm "$out/$runner"/same-name* "$out/$runner"/exception.json; }

record_vitest_json() { scripts_as_json vitest run --globals --reporter=json; }

record_jest() {
export JEST_JUNIT_OUTPUT_FILE=report.xml JEST_JUNIT_REPORT_TEST_SUITE_ERRORS=true
scripts jest --ci --reporters=jest-junit
echo 'test("fee", () => {});' >fee.test.js
JEST_JUNIT_REPORT_TEST_SUITE_ERRORS=false jsrun load-by-default 'refund(); test("total", () => {});'
}

record_nextest() {
export RUST_BACKTRACE=0
mkdir src .config
printf '[package]\nname = "shop"\nversion = "0.1.0"\nedition = "2021"\n' >Cargo.toml
printf '[store]\ndir = "."\n[profile.default]\nslow-timeout = { period = "2s", terminate-after = 1 }\njunit.path = "../report.xml"\n' >.config/nextest.toml
cat >src/lib.rs <<'EOF'
#[test] fn a_tax() {}
#[test] #[ignore] fn fee() {}
#[test] fn fail() { assert_eq!(4, 5) }
#[test] fn flaky() { assert!(std::fs::create_dir("tried").is_err()) }
#[test] fn abort() { std::process::abort() }
#[test] fn killed() { std::process::Command::new("sh").args(["-c", "kill -KILL $PPID"]).status().unwrap(); }
#[test] fn waits() { std::fs::write("started", "").unwrap(); std::thread::sleep(std::time::Duration::from_secs(5)) }
#[test] fn z_total() {}
EOF
run="cargo nextest run --offline -j1 a_tax z_total"
junit pass $run fee
for name in abort killed; do junit $name $run $name; done
junit fail $run fail --no-fail-fast
junit bail $run fail
junit flaky $run flaky --retries 1
junit rerun-fail $run fail --retries 1
junit timeout $run waits
junit zero cargo nextest run --offline nothing
for name in INT TERM KILL; do junit sig$name signal $name $run waits; done
}

# suites writes the files that mocha and jest --json run.
suites() {
echo '{}' >package.json
echo 'it("total", () => {}); it.skip("refund", () => {});' >pass.test.js
echo 'describe("cart", () => { it("total", () => { throw new Error("got 4, want 5"); }); }); it("tax", () => {});' >fail.test.js
echo 'it("total", () => new Promise(() => setTimeout(() => {}, 1000)));' >timeout.test.js
echo 'beforeEach(() => { throw new Error("no database"); }); it("total", () => {});' >hook.test.js
echo 'refund(); it("total", () => {});' >load.test.js
}

record_mocha() {
suites
for name in pass fail timeout hook; do junit $name mocha --timeout=50 --reporter=xunit --reporter-option=output=report.xml $name.test.js; done
}

record_jest_json() {
scripts_as_json jest --ci --json
suites
for name in pass fail timeout load; do jest --json --testTimeout=50 --runTestsByPath $name.test.js 2>/dev/null | save $name.json; done
}

record_cargo() {
export RUST_BACKTRACE=0
mkdir src
printf '[package]\nname = "shop"\nversion = "0.1.0"\nedition = "2021"\n' >Cargo.toml
cat >src/lib.rs <<'EOF'
#[test] #[should_panic] fn tax() { panic!() }
#[test] #[ignore = "no bank"] fn refund() {}
#[test] fn abort() { std::process::abort() }
mod tests { #[test] fn total() { println!("test tax ... FAILED"); assert_eq!(4, 5) } }
EOF
run="cargo test --offline --tests -- tax"
$run refund 2>/dev/null | save pass.txt
$run total 2>/dev/null | save fail.txt
$run abort 2>/dev/null | save abort.txt
}

for runner in ${*:-go gotestsum pytest node vitest vitest-json jest jest-json mocha cargo nextest}; do
	work=$top/$runner
	mkdir -p "$work" "$out/$runner"
	(cd "$work" && "record_$(echo "$runner" | tr - _)")
done
