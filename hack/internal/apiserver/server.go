package apiserver

import (
	"bytes"
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"sync"
	"time"
)

const (
	loopback = "127.0.0.1"
	// startTimeout is generous because a busy machine starts a server slowly.
	startTimeout = 5 * time.Minute
)

// A Server is one etcd and one kube-apiserver with every admission plugin
// off, unless its Config says otherwise. It is not safe for concurrent use.
type Server struct {
	dir       string
	api, etcd string // base URLs
	token     string
	client    *http.Client
	discovery map[string][]Resource // by apiVersion
	defined   sync.Map              // the names of the definitions that are installed

	admission bool
	held      map[string]Object // by etcd key
	holds     int               // how often the held policies have changed
	plugins   map[string]string // by the shape of a refusal
	refusals  map[string]int    // by plugin, as last read

	running context.Context // ends when either process does
	stop    context.CancelCauseFunc
	exited  sync.WaitGroup
}

// Start starts a server and waits until it is ready. It runs until Close is
// called or ctx ends.
func Start(ctx context.Context, config Config) (*Server, error) {
	dir, err := os.MkdirTemp("", "kubevet-apiserver-")
	if err != nil {
		return nil, err
	}
	s := &Server{dir: dir, discovery: map[string][]Resource{}, admission: config.Admission, plugins: map[string]string{}}
	s.running, s.stop = context.WithCancelCause(ctx)
	if err := s.start(config); err != nil {
		err = fmt.Errorf("starting kube-apiserver %s: %w\n%s", config, err, s.LastWords())
		return nil, errors.Join(err, s.Close())
	}
	return s, nil
}

// Alive reports whether the server still answers.
func (s *Server) Alive() bool {
	_, err := s.Get("/livez/ping")
	return err == nil
}

// LastWords returns the end of kube-apiserver's log, or the start of its last panic.
func (s *Server) LastWords() []byte {
	const length = 1500
	log, _ := os.ReadFile(filepath.Join(s.dir, "kube-apiserver.log")) // absent if it never ran
	if i := bytes.LastIndex(log, []byte("\npanic: ")); i >= 0 {
		return log[i:min(i+length, len(log))]
	}
	return log[max(0, len(log)-length):]
}

// Close stops both processes and removes their files.
func (s *Server) Close() error {
	s.stop(errors.New("the server was closed"))
	s.exited.Wait()
	return os.RemoveAll(s.dir)
}

func (s *Server) start(config Config) error {
	ports, err := freePorts(3)
	if err != nil {
		return err
	}
	creds, err := newCredentials(s.dir)
	if err != nil {
		return err
	}
	var plugins string
	if !config.Admission {
		if plugins, err = defaultAdmissionPlugins(s.running, config.Release); err != nil {
			return err
		}
	}
	s.api, s.etcd, s.token = "https://"+loopback+":"+ports[0], "http://"+loopback+":"+ports[1], creds.token
	s.client = &http.Client{
		Timeout:   2 * time.Minute,
		Transport: &http.Transport{TLSClientConfig: &tls.Config{RootCAs: creds.roots}, DisableCompression: true, MaxIdleConnsPerHost: maxInFlight},
	}
	err = s.run("etcd", "etcd", "--data-dir="+filepath.Join(s.dir, "etcd"), "--unsafe-no-fsync",
		"--listen-client-urls="+s.etcd, "--advertise-client-urls="+s.etcd, "--listen-peer-urls=http://"+loopback+":"+ports[2])
	if err != nil {
		return err
	}
	err = s.run(config.Release, "kube-apiserver", append(config.flags(creds),
		"--etcd-servers="+s.etcd, "--secure-port="+ports[0], "--disable-admission-plugins="+plugins)...)
	if err != nil {
		return err
	}
	if err := s.awaitReady(); err != nil {
		return err
	}
	// The server makes this namespace too, but maybe not before the first request.
	_, err = s.Do(http.MethodPost, "/api/v1/namespaces", jsonType, Object{"metadata": Object{"name": "default"}})
	return err
}

func (s *Server) run(folder, name string, args ...string) error {
	path, err := binary(folder, name)
	if err != nil {
		return err
	}
	log, err := os.Create(filepath.Join(s.dir, name+".log"))
	if err != nil {
		return err
	}
	cmd := exec.CommandContext(s.running, path, args...)
	cmd.Stdout, cmd.Stderr = log, log
	if err := cmd.Start(); err != nil {
		return errors.Join(err, log.Close())
	}
	s.exited.Go(func() {
		s.stop(errors.Join(fmt.Errorf("%s exited", name), cmd.Wait(), log.Close()))
	})
	return nil
}

func (s *Server) awaitReady() error {
	timeout := time.After(startTimeout)
	for {
		_, err := s.Get("/readyz")
		if err == nil {
			return nil
		}
		select {
		case <-s.running.Done():
			return context.Cause(s.running)
		case <-timeout:
			return fmt.Errorf("not ready after %s: %w", startTimeout, err)
		case <-time.After(250 * time.Millisecond):
		}
	}
}

// freePorts holds all n ports open before it lets any go, so that they differ.
func freePorts(n int) (ports []string, err error) {
	for range n {
		listener, listenErr := net.Listen("tcp", loopback+":0")
		if listenErr != nil {
			return nil, listenErr
		}
		defer func() { err = errors.Join(err, listener.Close()) }()
		ports = append(ports, strconv.Itoa(listener.Addr().(*net.TCPAddr).Port))
	}
	return ports, nil
}
