package markup

import (
	"bytes"
	"regexp"
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/text"
	"golang.org/x/net/html"
)

var (
	hidingStyle = regexp.MustCompile(`(?i)(^|[;\s])(display\s*:\s*none|visibility\s*:\s*(hidden|collapse)|` +
		`(opacity|font-size)\s*:\s*0(\.0*)?([a-z]*|%)\s*(;|!|$))`)
	// A link definition that nothing refers to is Markdown's own way to write a comment.
	linkComment = regexp.MustCompile(`(?m)^ {0,3}\[(//|comment)?\]: *(#|<>) .*\n?`)
	voidTags    = strings.Fields("area br col embed hr img input source track wbr")
)

// VisibleMarkdown returns Markdown without its comments and hidden elements. The rest stays as typed.
func VisibleMarkdown(source string) string {
	source = linkComment.ReplaceAllString(source, "")
	// Only what Markdown takes for HTML counts: the same characters in code are meant to be seen.
	tags := bytes.Repeat([]byte(" "), len(source))
	keep := func(segments ...text.Segment) {
		for _, s := range segments {
			copy(tags[s.Start:], source[s.Start:s.Stop])
		}
	}
	document := markdown.Parser().Parse(text.NewReader([]byte(source)))
	_ = ast.Walk(document, func(n ast.Node, _ bool) (ast.WalkStatus, error) {
		switch n := n.(type) {
		case *ast.RawHTML:
			keep(n.Segments.Sliced(0, n.Segments.Len())...)
		case *ast.HTMLBlock:
			keep(n.Lines().Sliced(0, n.Lines().Len())...)
			if n.HasClosure() {
				keep(n.ClosureLine)
			}
		}
		return ast.WalkContinue, nil
	})
	return withoutHidden(source, string(tags))
}

// HeadingLevel returns the level of the highest heading in Markdown, or 0 if it has none.
func HeadingLevel(source string) (level int) {
	var page strings.Builder
	_ = markdown.Convert([]byte(source), &page) // a builder takes every write
	for _, tag := range headingTag.FindAllStringSubmatch(page.String(), -1) {
		if found := int(tag[1][0] - '0'); level == 0 || found < level {
			level = found
		}
	}
	return level
}

var headingTag = regexp.MustCompile(`(?i)<h([1-6])[\s>]`)

// VisibleHTML returns HTML without its comments and hidden elements.
func VisibleHTML(source string) string { return withoutHidden(source, source) }

// withoutHidden cuts from source what is hidden in tags, which has its markup at the same offsets.
func withoutHidden(source, tags string) string {
	var visible strings.Builder
	hider, depth, hiddenFrom := "", 0, 0
	tokens := html.NewTokenizer(strings.NewReader(tags))
	at := 0
	for tokens.Next() != html.ErrorToken {
		from := at
		at += len(tokens.Raw())
		token := tokens.Token()
		opens := token.Type == html.StartTagToken || token.Type == html.SelfClosingTagToken
		switch {
		case depth > 0 && token.Data == hider && token.Type == html.StartTagToken:
			depth++
		case depth > 0 && token.Data == hider && token.Type == html.EndTagToken:
			depth--
			if depth == 0 {
				visible.WriteString(Definitions(source[hiddenFrom:at]))
			}
		case depth > 0 || token.Type == html.CommentToken:
		case !opens || !hides(token):
			visible.WriteString(source[from:at])
		case token.Type == html.StartTagToken && !slices.Contains(voidTags, token.Data):
			hider = token.Data
			depth = 1
			hiddenFrom = from
		}
	}
	if depth == 0 {
		visible.WriteString(source[at:])
	}
	return visible.String()
}

func hides(tag html.Token) bool {
	return tag.Data == "template" || slices.ContainsFunc(tag.Attr, func(a html.Attribute) bool {
		return a.Key == "hidden" || a.Key == "style" && hidingStyle.MatchString(a.Val)
	})
}
