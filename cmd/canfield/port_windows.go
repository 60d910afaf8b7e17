package main

import "golang.org/x/sys/windows"

// Windows never gives the number that package syscall makes up for it.
const errPortInUse = windows.WSAEADDRINUSE
