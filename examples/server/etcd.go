package main

import (
	"context"
	"fmt"
	"net/url"
	"os"
	"path/filepath"

	"go.etcd.io/etcd/client/pkg/v3/fileutil"
	"go.etcd.io/etcd/server/v3/embed"
)

// startEtcd runs an etcd in this process. It asks for no token, so it listens
// only on a socket in a folder that no other user can enter.
func startEtcd(ctx context.Context, dataDir string) (endpoint string, stop func(), err error) {
	// A second etcd on the same data would wait for the first without a word.
	lock, err := fileutil.TryLockFile(filepath.Join(dataDir, "lock"), os.O_CREATE|os.O_WRONLY, 0o600)
	if err != nil {
		return "", nil, fmt.Errorf("is another server using %s? %w", dataDir, err)
	}
	private, err := os.MkdirTemp("", "etcd") // dataDir may be too long a path for a socket
	release := func() {
		_ = os.RemoveAll(private)
		_ = lock.Close()
	}
	if err != nil {
		release()
		return "", nil, err
	}
	socket := url.URL{Scheme: "unix", Path: filepath.Join(private, "socket")}

	config := embed.NewConfig()
	config.Dir = filepath.Join(dataDir, "etcd")
	config.ListenClientUrls, config.AdvertiseClientUrls = []url.URL{socket}, []url.URL{socket}
	config.ListenPeerUrls, config.EnableGRPCGateway = nil, false
	config.TickMs, config.ElectionMs = 10, 100 // a lone member need not wait long to elect itself
	config.LogLevel = "fatal"                  // it logs each listener that it closes as an error
	etcd, err := embed.StartEtcd(config)
	if err != nil {
		release()
		return "", nil, fmt.Errorf("starting etcd: %w", err)
	}
	stop = func() {
		etcd.Close()
		release()
	}
	select {
	case <-etcd.Server.ReadyNotify():
		return socket.String(), stop, nil
	case err = <-etcd.Err():
	case <-ctx.Done():
		err = ctx.Err()
	}
	stop()
	return "", nil, fmt.Errorf("starting etcd: %w", err)
}
