package revision

import (
	"context"
	"os"
	"path/filepath"
	"strings"

	"golang.org/x/mod/modfile"
)

// borrowIgnored lends the copy the Go code that git ignores, such as generated files and a private
// go.work, without which it might not load. A vendor folder may not fit its go.mod, and stays behind.
func (c *Copy) borrowIgnored(ctx context.Context) error {
	names, err := entries(ctx, c.workTree, nil, "ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--",
		":(glob)**/*.go", ":(glob)**/go.work", ":(glob)**/go.work.sum",
		":(glob,exclude)**/vendor/**", ":(glob,exclude)**/node_modules/**", ":(glob,exclude)**/.*/**", ":(glob,exclude)**/_*/**", ":(glob,exclude)**/*@v*/**")
	if err != nil {
		return err
	}
	root, err := os.OpenRoot(c.root)
	if err != nil {
		return err
	}
	defer root.Close()
	for _, name := range names {
		content, err := os.ReadFile(filepath.Join(c.workTree, name))
		if _, absent := root.Lstat(name); err != nil || absent == nil || root.MkdirAll(filepath.Dir(name), 0o777) != nil {
			continue
		}
		if err := root.WriteFile(name, content, 0o666); err != nil {
			return err
		}
		if filepath.Base(name) == "go.work" {
			if err := c.anchor(filepath.Join(c.root, name)); err != nil {
				return err
			}
		}
	}
	return nil
}

// anchor mends the folders that a go.mod or go.work of the copy names: those outside the repository
// stay where they are, and those inside it are the copy's.
func (c *Copy) anchor(file string) error {
	// Through a link, the file could be the user's own.
	if info, err := os.Lstat(file); err != nil || !info.Mode().IsRegular() {
		return err
	}
	content, err := os.ReadFile(file)
	if err != nil {
		return err
	}
	syntax, lines := foldersNamedIn(file, content)
	isChanged := false
	for line, folder := range lines {
		fromCopy, fromWorkTree := folder, folder
		if !filepath.IsAbs(folder) {
			fromCopy, fromWorkTree = filepath.Join(filepath.Dir(file), folder), filepath.Join(c.Origin(filepath.Dir(file)), folder)
		}
		if wanted := c.Path(fromWorkTree); wanted != fromCopy {
			line.Token[len(line.Token)-1], isChanged = modfile.AutoQuote(wanted), true
		}
	}
	if !isChanged {
		return nil
	}
	return os.WriteFile(file, modfile.Format(syntax), 0o666)
}

// foldersNamedIn finds the lines that end in a folder. It has none for a file that the go command will reject.
func foldersNamedIn(file string, content []byte) (syntax *modfile.FileSyntax, lines map[*modfile.Line]string) {
	var replacements []*modfile.Replace
	lines = map[*modfile.Line]string{}
	if strings.HasSuffix(file, ".work") {
		if work, err := modfile.ParseWork(file, content, nil); err == nil {
			syntax, replacements = work.Syntax, work.Replace
			for _, use := range work.Use {
				lines[use.Syntax] = use.Path
			}
		}
	} else if module, err := modfile.Parse(file, content, nil); err == nil {
		syntax, replacements = module.Syntax, module.Replace
	}
	for _, replacement := range replacements {
		if replacement.New.Version == "" {
			lines[replacement.Syntax] = replacement.New.Path
		}
	}
	return syntax, lines
}
