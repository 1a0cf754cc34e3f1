package typecheck

import "bytes"

// Hollow drops comments, and empties function bodies and composite literals, which have no bearing on a
// declaration's type. Lines stay where they were. This is several times faster than parsing the bodies.
func Hollow(src []byte) []byte {
	text := make([]byte, 0, len(src)/8)
	var word []byte         // the last token, if it was a name
	countsElements := false // the next literal gives the length of a [...]T
	for i := 0; i < len(src); {
		c, end := src[i], i+1
		switch {
		case isNameByte(c):
			for end < len(src) && isNameByte(src[end]) {
				end++
			}
			word = src[i:end]
		case c == ' ' || c == '\t' || c == '\r' || c == '\n':
		case c == '/' && endOfComment(src, i) > i:
			end = endOfComment(src, i)
			text, i = appendNewlines(append(text, ' '), src[i:end]), end
			continue
		case c == '{' && string(word) != "struct" && string(word) != "interface" && !countsElements:
			end, word = endOfBraces(src, i), nil
			text, i = append(appendNewlines(append(text, '{'), src[i:end]), '}'), end
			continue
		default:
			switch c {
			case '"', '\'', '`':
				end = endOfLiteral(src, i)
			case '{':
				countsElements = countsElements && (string(word) == "struct" || string(word) == "interface")
			case '.':
				countsElements = countsElements || bytes.HasSuffix(bytes.TrimRight(text, " \t\r\n"), []byte("[")) && bytes.HasPrefix(src[i:], []byte("..."))
			}
			word = nil
		}
		text, i = append(text, src[i:end]...), end
	}
	return text
}

func isNameByte(c byte) bool {
	return 'a' <= c|0x20 && c|0x20 <= 'z' || '0' <= c && c <= '9' || c == '_' || c >= 0x80
}

func appendNewlines(text, dropped []byte) []byte {
	for range bytes.Count(dropped, []byte{'\n'}) {
		text = append(text, '\n')
	}
	return text
}

// endOfBraces returns the offset after the brace that closes the one at start.
func endOfBraces(src []byte, start int) int {
	depth := 0
	for i := start; i < len(src); i++ {
		switch src[i] {
		case '{':
			depth++
		case '}':
			if depth--; depth == 0 {
				return i + 1
			}
		case '"', '\'', '`':
			i = endOfLiteral(src, i) - 1
		case '/':
			i = max(i, endOfComment(src, i)-1)
		}
	}
	return len(src)
}

// endOfComment returns start if the slash there opens none.
func endOfComment(src []byte, start int) int {
	rest := src[start:]
	switch {
	case bytes.HasPrefix(rest, []byte("//")):
		if n := bytes.IndexByte(rest, '\n'); n >= 0 {
			return start + n
		}
		return len(src)
	case bytes.HasPrefix(rest, []byte("/*")):
		if n := bytes.Index(rest[2:], []byte("*/")); n >= 0 {
			return start + n + len("/**/")
		}
		return len(src)
	}
	return start
}

func endOfLiteral(src []byte, start int) int {
	quote := src[start]
	for i := start + 1; i < len(src); i++ {
		if src[i] == quote {
			return i + 1
		}
		if src[i] == '\\' && quote != '`' {
			i++
		}
	}
	return len(src)
}
