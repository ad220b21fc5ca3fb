package site

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"os"
	"time"
)

// Listen opens a port for [Serve] that only this machine can reach. Port 0 is any that is free.
func Listen(port int) (net.Listener, error) {
	listener, err := net.Listen("tcp", fmt.Sprint("127.0.0.1:", port))
	if err != nil {
		return nil, fmt.Errorf("%w: choose another with --port", err)
	}
	return listener, nil
}

// Serve shows the site in dir as a static host would, until ctx ends.
func Serve(ctx context.Context, listener net.Listener, dir string) error {
	root, err := os.OpenRoot(dir)
	if err != nil {
		return err
	}
	defer root.Close()
	files := http.FileServerFS(root.FS())
	server := &http.Server{ReadHeaderTimeout: time.Minute}
	server.Handler = http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		// Another site could lead its own name here, and so read a lecturer's edition.
		if host, _, _ := net.SplitHostPort(r.Host); host != "127.0.0.1" && host != "localhost" {
			http.Error(w, "Open http://"+listener.Addr().String()+"/", http.StatusForbidden)
			return
		}
		w.Header().Set("Cache-Control", "no-cache") // so that a reload shows the newest build
		files.ServeHTTP(w, r)
	})
	defer context.AfterFunc(ctx, func() { _ = server.Close() })()
	if err := server.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
		return err
	}
	return nil
}
