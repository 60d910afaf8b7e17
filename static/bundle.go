package static

import (
	"fmt"
	"io/fs"
	"path"
	"sync"

	"github.com/evanw/esbuild/pkg/api"
)

var loaders = map[string]api.Loader{".js": api.LoaderJS, ".css": api.LoaderCSS}

// browsers are the oldest that the pages support, as in .ci/package.json.
var browsers = []api.Engine{
	{Name: api.EngineSafari, Version: "16"},
	{Name: api.EngineIOS, Version: "16"},
	{Name: api.EngineChrome, Version: "110"},
	{Name: api.EngineFirefox, Version: "115"},
}

// bundles has each script and style sheet by its file's name. One is built when it is first asked for.
var bundles = sync.OnceValue(func() map[string]func() []byte {
	all := map[string]func() []byte{}
	_ = fs.WalkDir(files, ".", func(name string, _ fs.DirEntry, _ error) error {
		if _, ok := loaders[path.Ext(name)]; ok {
			all[name] = sync.OnceValue(func() []byte { return build(name) })
		}
		return nil
	})
	return all
})

// build gives a file with all that it imports, minified.
func build(name string) []byte {
	format := api.FormatESModule
	if name == "js/shared/prefs.js" {
		format = api.FormatIIFE // pages load it as a classic script, whose names would be global
	}
	result := api.Build(api.BuildOptions{
		EntryPoints:       []string{name},
		Bundle:            true,
		Format:            format,
		Engines:           browsers,
		Charset:           api.CharsetUTF8,
		MinifyWhitespace:  true,
		MinifyIdentifiers: true,
		MinifySyntax:      true,
		Plugins:           []api.Plugin{{Name: "embedded", Setup: readEmbedded}},
	})
	if len(result.Errors) > 0 {
		panic(fmt.Sprint(api.FormatMessages(result.Errors, api.FormatMessagesOptions{}))) // the files are part of this program
	}
	return result.OutputFiles[0].Contents
}

// readEmbedded has esbuild read from files and not from the disk. What import() names stays a bundle of its own.
func readEmbedded(plugin api.PluginBuild) {
	plugin.OnResolve(api.OnResolveOptions{Filter: "."}, func(args api.OnResolveArgs) (api.OnResolveResult, error) {
		name := path.Join(path.Dir(args.Importer), args.Path)
		if args.Kind == api.ResolveJSDynamicImport {
			return api.OnResolveResult{Path: URL(name), External: true}, nil
		}
		return api.OnResolveResult{Path: name, Namespace: "embedded"}, nil
	})
	plugin.OnLoad(api.OnLoadOptions{Filter: "."}, func(args api.OnLoadArgs) (api.OnLoadResult, error) {
		source, err := files.ReadFile(args.Path)
		return api.OnLoadResult{Contents: new(string(source)), Loader: loaders[path.Ext(args.Path)]}, err
	})
}
