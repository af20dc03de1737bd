// Allocates on Go's own heap, and 100 times through C.
package main

// #include <stdlib.h>
// __attribute__((noipa)) void from_c(void) { void *volatile block = malloc(10); free(block); }
import "C"
import "fmt"

func main() {
	for i := 0; i < 100; i++ {
		C.from_c()
	}
	fmt.Println("done")
}
