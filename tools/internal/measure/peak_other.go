//go:build !unix

package measure

import "os"

func peakBytes(*os.ProcessState) int64 { return 0 }
