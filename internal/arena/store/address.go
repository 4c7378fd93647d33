package store

import (
	"net/url"
	"regexp"
	"strconv"
	"strings"
)

// unreadable stands for an address in which the password cannot be told from the rest.
const unreadable = "the database address"

// IsShared reports whether location names a PostgreSQL database.
func IsShared(location string) bool {
	return strings.HasPrefix(location, "postgres://") || strings.HasPrefix(location, "postgresql://")
}

// Name returns location in a form that is safe to show: without user, password or parameters.
func Name(location string) string {
	if !isAddress(location) {
		return location
	}
	u, err := url.Parse(location)
	if err != nil || u.Scheme == "" || u.Opaque != "" || strayAt(u) {
		return unreadable
	}
	return u.Scheme + "://" + u.Host + u.Path
}

// isAddress reports whether location is meant for a server, even if it is mistyped.
func isAddress(location string) bool {
	return strings.Contains(location, "://") || strings.Contains(location, "password=") ||
		strings.HasPrefix(location, "postgres:") || strings.HasPrefix(location, "postgresql:")
}

// Redact returns message without the password of any address in args. Errors
// about a mistyped command line repeat its arguments.
func Redact(message string, args []string) string {
	password := regexp.MustCompile(`://[^:/@]*(:.+@)|\b(password=(?:'[^']*'|[^&\s]+))`)
	for _, arg := range args {
		for _, found := range password.FindAllStringSubmatch(arg, -1) {
			secret, mask := found[1], ":***@"
			if secret == "" {
				secret, mask = found[2], "password=***"
			}
			quoted := strconv.Quote(secret)
			message = strings.NewReplacer(secret, mask, quoted[1:len(quoted)-1], mask).Replace(message)
		}
	}
	return message
}

// strayAt detects a password with an unescaped / ? or #, parts of which would
// be taken for the port and the database's name, and shown as such.
func strayAt(u *url.URL) bool {
	return strings.Contains(u.EscapedPath()+u.EscapedFragment(), "@") || u.Path == "" && strings.Contains(u.RawQuery, "@")
}
