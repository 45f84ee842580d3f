//go:build unix

package forge

import (
	"bytes"
	"cmp"
	"crypto/rand"
	"errors"
	"fmt"
	"net"
	"net/http"
	"os"
	"os/exec"
	"os/user"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/stretchr/testify/require"

	"github.com/gavel/gavel/internal/ci"
	"github.com/gavel/gavel/internal/gittest"
)

// giteaServer is a real Gitea on loopback, which all the tests share.
type giteaServer struct {
	url, home, password string
	// tokens holds one for each user.
	tokens  map[string]string
	process *exec.Cmd
	// port is bound before Gitea starts, which inherits it, so that no other program can take it meanwhile.
	port *os.File
}

var (
	server      = giteaServer{password: rand.Text(), tokens: map[string]string{}}
	startServer = sync.OnceValue(server.start)
)

func giteaProgram() (string, error) { return exec.LookPath(cmp.Or(os.Getenv("GITEA"), "gitea")) }

const noGitea = "the tests against a real Gitea are skipped: put gitea on the PATH, or name the program in GITEA"

func TestMain(m *testing.M) {
	if _, err := giteaProgram(); err != nil {
		fmt.Println(noGitea)
	}
	m.Run()
	if server.process != nil {
		_ = server.process.Process.Kill()
		_ = server.process.Wait()
	}
	_ = os.RemoveAll(server.home)
}

const giteaSettings = `RUN_USER = %s
WORK_PATH = %s
[server]
HTTP_ADDR = 127.0.0.1
HTTP_PORT = %d
ROOT_URL = %s/
DISABLE_SSH = true
OFFLINE_MODE = true
[database]
DB_TYPE = sqlite3
SQLITE_TIMEOUT = 20000
SQLITE_JOURNAL_MODE = WAL
[security]
INSTALL_LOCK = true
PASSWORD_HASH_ALGO = pbkdf2_v1
[queue]
TYPE = channel
[api]
MAX_RESPONSE_ITEMS = 5
DEFAULT_PAGING_NUM = 5
[cron.update_checker]
ENABLED = false
[actions]
ENABLED = false
[log]
LEVEL = error
`

// install writes the settings, and returns a way to run Gitea with them. Gitea will not run as root.
func (s *giteaServer) install() (command func(args ...string) *exec.Cmd, err error) {
	program, _ := giteaProgram()
	account, err := user.Current()
	if os.Geteuid() == 0 {
		account, err = user.Lookup("nobody")
	}
	if err != nil {
		return nil, err
	}
	free, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return nil, err
	}
	defer free.Close()
	s.url = "http://" + free.Addr().String()
	if s.port, err = free.(*net.TCPListener).File(); err != nil {
		return nil, err
	}
	if s.home, err = os.MkdirTemp("", "gitea-"); err != nil {
		return nil, err
	}
	settings := filepath.Join(s.home, "app.ini")
	err = os.WriteFile(settings, fmt.Appendf(nil, giteaSettings, account.Username, s.home, free.Addr().(*net.TCPAddr).Port, s.url), 0o600)
	var as syscall.SysProcAttr
	if os.Geteuid() == 0 {
		uid, _ := strconv.Atoi(account.Uid)
		gid, _ := strconv.Atoi(account.Gid)
		as.Credential = &syscall.Credential{Uid: uint32(uid), Gid: uint32(gid)}
		err = errors.Join(err, os.Chown(s.home, uid, gid), os.Chown(settings, uid, gid))
		// The program may be under a directory that only root can enter.
		text, unread := os.ReadFile(program)
		program = filepath.Join(s.home, "gitea")
		err = errors.Join(err, unread, os.WriteFile(program, text, 0o755))
	}
	return func(args ...string) *exec.Cmd {
		cmd := exec.Command(program, append([]string{"-c", settings}, args...)...)
		cmd.Dir, cmd.SysProcAttr, cmd.Env = s.home, &as, []string{"HOME=" + s.home, "USER=" + account.Username, "PATH=" + os.Getenv("PATH")}
		return cmd
	}, err
}

func (s *giteaServer) start() error {
	command, err := s.install()
	if err != nil {
		return err
	}
	for _, args := range []string{"migrate", "admin user create --admin --username owner --email owner@example.invalid --password " + s.password} {
		if out, err := command(strings.Fields(args)...).CombinedOutput(); err != nil {
			return fmt.Errorf("gitea: %w: %s", err, out)
		}
	}
	web := command("web")
	web.ExtraFiles, web.Env = []*os.File{s.port}, append(web.Env, "LISTEN_FDS=1")
	if err := errors.Join(web.Start(), s.port.Close()); err != nil {
		return err
	}
	s.process = web
	for _, name := range []string{"owner", "author", "maintainer", "visitor", "bot"} {
		if name != "owner" {
			account := object{"username": name, "password": s.password, "email": name + "@example.invalid", "must_change_password": false}
			err = cmp.Or(err, s.call("owner", "POST /admin/users", account, nil))
		}
		scopes := []string{"all"}
		if name == "bot" {
			scopes = []string{"write:repository", "write:issue", "read:user"}
		}
		var token struct{ SHA1 string }
		err = cmp.Or(err, s.call(name, "POST /users/"+name+"/tokens", object{"name": "test", "scopes": scopes}, &token))
		s.tokens[name] = token.SHA1
	}
	return err
}

// eventually waits for what Gitea does in the background.
func eventually(try func() error) (err error) {
	for deadline := time.Now().Add(5 * time.Minute); time.Now().Before(deadline); time.Sleep(50 * time.Millisecond) {
		if err = try(); err == nil {
			break
		}
	}
	return err
}

func (s *giteaServer) call(user, route string, body object, answer any) error {
	method, path, _ := strings.Cut(route, " ")
	text, _ := json.Marshal(body)
	request, _ := http.NewRequest(method, s.url+"/api/v1"+path, bytes.NewReader(text))
	request.Header.Set("Content-Type", "application/json")
	request.SetBasicAuth(user, cmp.Or(s.tokens[user], s.password))
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	if response.StatusCode >= http.StatusBadRequest {
		return fmt.Errorf("%s: %s", route, response.Status)
	} else if answer == nil {
		return nil
	}
	return json.UnmarshalRead(response.Body, answer, json.MatchCaseInsensitiveNames(true))
}

// giteaPull is a pull request in a repository of its own.
type giteaPull struct {
	t            *testing.T
	repo, branch string
	author       string
	number       int
	isOpen       bool
}

func newGiteaPull(t *testing.T) *giteaPull {
	t.Helper()
	if _, err := giteaProgram(); err != nil && os.Getenv("GITEA") == "" {
		t.Skip(noGitea)
	}
	require.NoError(t, startServer())
	name := strings.ToLower(rand.Text())
	g := &giteaPull{t: t, number: 1, branch: "change", repo: "owner/" + name}
	require.NoError(t, server.call("owner", "POST /user/repos", object{"name": name, "default_branch": "main"}, nil))
	for _, hook := range []string{"pre-receive", "update"} { // each starts Gitea once more for a push, to check rules that no test sets
		_ = os.Remove(filepath.Join(server.home, "data/gitea-repositories", g.repo+".git", "hooks", hook))
	}
	for name, role := range map[string]string{"author": "write", "maintainer": "write", "bot": "write"} {
		g.call("owner", "PUT", "/collaborators/"+name, object{"permission": role}, nil)
	}
	return g
}

func (g *giteaPull) call(user, method, path string, body object, answer any) {
	g.t.Helper()
	require.NoError(g.t, server.call(user, method+" /repos/"+g.repo+path, body, answer))
}

func (g *giteaPull) options() Options {
	return Options{At: ci.Pull{Forge: ci.Gitea, URL: server.url, Repo: g.repo, Number: g.number}, Token: Token(server.tokens["bot"])}
}

func (g *giteaPull) remote(user string) string {
	return strings.Replace(server.url, "//", "//"+user+":"+server.tokens[user]+"@", 1) + "/" + g.repo + ".git"
}

func (g *giteaPull) push(repo gittest.Repo) {
	repo.Git("push", "-qf", g.remote("author"), "main", "change:"+g.branch)
	head := repo.Git("rev-parse", "HEAD")
	require.NoError(g.t, eventually(func() error {
		if !g.isOpen {
			g.isOpen = server.call(cmp.Or(g.author, "author"), "POST /repos/"+g.repo+"/pulls", object{"base": "main", "head": g.branch, "title": "Find orders"}, nil) == nil
		}
		var events []struct{ Body string }
		err := server.call("owner", "GET /repos/"+g.repo+fmt.Sprintf("/issues/%d/timeline", g.number), nil, &events)
		if !strings.Contains(fmt.Sprint(events), head) {
			return cmp.Or(err, errors.New("the push is not in the timeline"))
		}
		return nil
	}))
}

func (g *giteaPull) openAnother() {
	g.call("author", "PATCH", fmt.Sprint("/pulls/", g.number), object{"state": "closed"}, nil)
	g.call("author", "POST", "/pulls", object{"base": "main", "head": g.branch, "title": "Find orders"}, nil)
	g.number++
}

func (g *giteaPull) branchOff(repo gittest.Repo) {
	g.number++
	g.branch, g.isOpen = fmt.Sprint("change", g.number), false
	g.push(repo)
}

func (g *giteaPull) openAs(user string) { g.author = user }

func (g *giteaPull) use(pull int) { g.number = pull }

func (g *giteaPull) say(user, text string) int64 {
	var comment struct{ ID int64 }
	g.call(user, "POST", fmt.Sprintf("/issues/%d/comments", g.number), object{"body": text}, &comment)
	return comment.ID
}

func (g *giteaPull) edit(id int64, text string) {
	g.call("author", "PATCH", fmt.Sprint("/issues/comments/", id), object{"body": text}, nil)
}

func (g *giteaPull) remove(id int64) {
	g.call("author", "DELETE", fmt.Sprint("/issues/comments/", id), nil, nil)
}
