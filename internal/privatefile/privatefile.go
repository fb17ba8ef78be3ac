// Package privatefile replaces files that hold secrets, so that whoever used the old one can use the new one.
package privatefile

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

// Resolve follows links, so that it is their target that gets replaced. The file need not exist.
func Resolve(path string) (string, error) {
	target, err := filepath.EvalSymlinks(path)
	if errors.Is(err, fs.ErrNotExist) {
		return path, nil
	}
	return target, err
}

// Stage makes an empty file beside path, to be renamed over it when it is whole.
// It has the owner and mode of the file at path, but is never readable by everyone.
func Stage(path string) (staged string, err error) {
	file, err := os.CreateTemp(filepath.Dir(path), filepath.Base(path)+".partial-*")
	if err != nil {
		return "", err
	}
	if err := errors.Join(takeAfter(file, path), file.Close()); err != nil {
		os.Remove(file.Name())
		return "", fmt.Errorf("can't make a file for the owner of %s; run this as that user, or as root: %w", path, err)
	}
	return file.Name(), nil
}

// Write replaces the file at path all at once, or makes it.
func Write(path string, data []byte) error {
	path, err := Resolve(path)
	if err != nil {
		return err
	}
	staged, err := Stage(path)
	if err != nil {
		return err
	}
	defer os.Remove(staged)
	file, err := os.OpenFile(staged, os.O_WRONLY, 0)
	if err != nil {
		return err
	}
	_, err = file.Write(data)
	if err := errors.Join(err, file.Sync(), file.Close()); err != nil {
		return err
	}
	return Rename(staged, path)
}

// Rename is os.Rename that outlasts a power cut, on the systems that can flush a folder.
func Rename(from, to string) error {
	if err := os.Rename(from, to); err != nil {
		return err
	}
	if folder, err := os.Open(filepath.Dir(to)); err == nil {
		folder.Sync()
		folder.Close()
	}
	return nil
}
