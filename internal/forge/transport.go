package forge

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"time"
)

// waiter waits for a time, unless ctx ends first. Tests give one that does not.
type waiter func(ctx context.Context, d time.Duration) error

func sleep(ctx context.Context, d time.Duration) error {
	select {
	case <-ctx.Done():
		return ctx.Err()
	case <-time.After(d):
		return nil
	}
}

const (
	maxTries       = 4
	requestTimeout = time.Minute
	// longestWait is the longest that a rate limit is waited out.
	longestWait = 3 * time.Minute
)

// errUnknownOutcome marks a request to add something that the server may or may not have carried out.
// It can be sent again only after reading what is there.
var errUnknownOutcome = errors.New("the server may not have carried out the request")

// transport gives every client the same retries and checks of answers, and keeps the token from any server but one.
type transport struct {
	server *url.URL
	wait   waiter
}

func httpClient(server *url.URL, wait waiter) *http.Client {
	return &http.Client{Transport: transport{server, wait}}
}

func (t transport) RoundTrip(request *http.Request) (*http.Response, error) {
	if request.URL.Scheme != t.server.Scheme || !strings.EqualFold(request.URL.Host, t.server.Host) {
		return nil, fmt.Errorf("the server sent gavel on to %s://%s, which does not get the token", request.URL.Scheme, request.URL.Host)
	}
	var body []byte
	if request.Body != nil {
		defer request.Body.Close()
		var err error
		if body, err = io.ReadAll(request.Body); err != nil {
			return nil, err
		}
	}
	for try := 1; ; try++ {
		response, answer, err := send(request, body)
		delay := time.Second << (try - 1)
		switch {
		case err == nil && isRateLimited(response, answer):
			delay = rateLimitDelay(response.Header, try)
		case err == nil && response.StatusCode < http.StatusMultipleChoices:
			if err := checkAnswer(request.Context(), answer); err != nil {
				return nil, err
			}
			return response, nil
		case err == nil && response.StatusCode < http.StatusInternalServerError:
			return response, nil
		case !mayRepeat(request):
			return nil, fmt.Errorf("%w: %w", errUnknownOutcome, failure(response, err))
		}
		if try == maxTries || delay > longestWait {
			return nil, failure(response, err)
		}
		if err := t.wait(request.Context(), delay); err != nil {
			return nil, err
		}
	}
}

// send makes one try, and reads the whole answer.
func send(request *http.Request, body []byte) (*http.Response, []byte, error) {
	ctx, cancel := context.WithTimeout(request.Context(), requestTimeout)
	defer cancel()
	request = request.Clone(ctx)
	if request.Body = nil; len(body) > 0 {
		request.Body = io.NopCloser(bytes.NewReader(body))
	}
	response, err := http.DefaultTransport.RoundTrip(request)
	if err != nil {
		return nil, nil, err
	}
	defer response.Body.Close()
	answer, err := io.ReadAll(response.Body)
	response.Body = io.NopCloser(bytes.NewReader(answer))
	return response, answer, err
}

func failure(response *http.Response, err error) error {
	switch {
	case err != nil:
		return err
	case response.StatusCode < http.StatusInternalServerError:
		return errors.New("the token is over its rate limit")
	}
	return fmt.Errorf("the server answered %s", response.Status)
}

// mayRepeat reports whether sending a request twice does no harm. gavel's GraphQL calls only read and resolve.
func mayRepeat(r *http.Request) bool {
	return r.Method != http.MethodPost || strings.Contains(r.URL.Path, "/statuses/") || strings.HasSuffix(r.URL.Path, "/graphql")
}

// isRateLimited knows 429, and the 403 that GitHub may give in its place.
func isRateLimited(r *http.Response, answer []byte) bool {
	saysSo := r.Header.Get("Retry-After") != "" || r.Header.Get("X-Ratelimit-Remaining") == "0" || bytes.Contains(answer, []byte("secondary rate limit"))
	return r.StatusCode == http.StatusTooManyRequests || r.StatusCode == http.StatusForbidden && saysSo
}

// rateLimitDelay follows GitHub's order: Retry-After, the time at which a spent limit is reset, and else a minute that doubles.
func rateLimitDelay(h http.Header, try int) time.Duration {
	if seconds, err := strconv.Atoi(h.Get("Retry-After")); err == nil {
		return time.Duration(seconds) * time.Second
	}
	limit := func(name string) string { return cmp.Or(h.Get("X-Ratelimit-"+name), h.Get("Ratelimit-"+name)) }
	reset, noReset := strconv.ParseInt(limit("Reset"), 10, 64)
	now, noDate := http.ParseTime(h.Get("Date")) // the server's clock, which the reset is on
	if cmp.Or(noReset, noDate) == nil && limit("Remaining") == "0" {
		return time.Unix(reset+1, 0).Sub(now)
	}
	return time.Minute << (try - 1)
}
