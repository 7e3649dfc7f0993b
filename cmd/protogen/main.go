// Command protogen generates the Go messages of .proto files with Go alone: it needs neither buf nor protoc. Each
// FILE.pb.go is written beside its source. The module must list protoc-gen-go as a tool.
//
//	//go:generate go tool protogen game.proto
package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/bufbuild/protocompile"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protodesc"
	"google.golang.org/protobuf/reflect/protoreflect"
	"google.golang.org/protobuf/types/descriptorpb"
	"google.golang.org/protobuf/types/pluginpb"
)

func main() {
	if err := generate(os.Args[1:]); err != nil {
		fmt.Fprintln(os.Stderr, "protogen:", err)
		os.Exit(1)
	}
}

func generate(paths []string) error {
	if len(paths) == 0 || strings.HasPrefix(paths[0], "-") {
		return errors.New("name one or more .proto files, relative to the working directory")
	}
	request, err := compile(paths)
	if err != nil {
		return err
	}
	plugin := exec.Command("go", "tool", "protoc-gen-go")
	plugin.Stdin, plugin.Stderr = bytes.NewReader(request), os.Stderr
	output, err := plugin.Output()
	if err != nil {
		return fmt.Errorf("go tool protoc-gen-go: %w", err)
	}
	var response pluginpb.CodeGeneratorResponse
	if err := proto.Unmarshal(output, &response); err != nil {
		return err
	}
	if response.Error != nil {
		return errors.New(response.GetError())
	}
	for _, file := range response.File {
		if err := os.WriteFile(file.GetName(), []byte(file.GetContent()), 0o666); err != nil {
			return err
		}
	}
	return nil
}

// compile returns a plugin's request, in which each file follows those that it imports.
func compile(paths []string) ([]byte, error) {
	for i, path := range paths {
		paths[i] = filepath.ToSlash(filepath.Clean(path)) // it becomes the file's name in the generated code
	}
	compiler := protocompile.Compiler{
		Resolver:       protocompile.WithStandardImports(&protocompile.SourceResolver{Accessor: open}),
		SourceInfoMode: protocompile.SourceInfoStandard,
	}
	files, err := compiler.Compile(context.Background(), paths...)
	if err != nil {
		return nil, err
	}
	request := &pluginpb.CodeGeneratorRequest{FileToGenerate: paths, Parameter: proto.String("paths=source_relative")}
	added := map[string]bool{}
	var add func(protoreflect.FileDescriptor)
	add = func(file protoreflect.FileDescriptor) {
		if added[file.Path()] {
			return
		}
		added[file.Path()] = true
		for i := range file.Imports().Len() {
			add(file.Imports().Get(i))
		}
		request.ProtoFile = append(request.ProtoFile, protodesc.ToFileDescriptorProto(file))
	}
	for _, file := range files {
		if options, _ := file.Options().(*descriptorpb.FileOptions); options.GetGoPackage() == "" {
			return nil, fmt.Errorf(`%s is empty or names no Go package; give it a line such as: option go_package = "./;game"`, file.Path())
		}
		add(file)
	}
	return proto.Marshal(request)
}

// open reads a file as any editor saves it: in UTF-8 or UTF-16, with any line ends.
func open(path string) (io.ReadCloser, error) {
	data, err := os.ReadFile(path)
	if err == nil {
		data, _, err = transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	}
	return io.NopCloser(strings.NewReader(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(string(data)))), err
}
