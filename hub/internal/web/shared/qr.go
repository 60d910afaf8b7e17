package shared

import (
	"fmt"
	"strings"

	qrcode "github.com/skip2/go-qrcode"
)

// QR answers with the link to a path, as a QR code.
func (c *Call) QR(path string) error {
	svg, err := QRCode(c.Origin + path)
	if err != nil {
		return err
	}
	c.W.Header().Set("Content-Type", "image/svg+xml")
	fmt.Fprint(c.W, svg)
	return nil
}

// QRCode draws a text in SVG.
func QRCode(text string) (string, error) {
	code, err := qrcode.New(text, qrcode.Medium)
	if err != nil {
		return "", err
	}
	var dark strings.Builder
	rows := code.Bitmap()
	for y, row := range rows {
		for x, set := range row {
			if set {
				fmt.Fprintf(&dark, "M%d %dh1v1h-1z", x, y)
			}
		}
	}
	return fmt.Sprintf(`<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 %[1]d %[1]d" shape-rendering="crispEdges">`+
		`<path d="M0 0h%[1]dv%[1]dH0z" fill="#fff"/><path d="%s"/></svg>`, len(rows), dark.String()), nil
}
