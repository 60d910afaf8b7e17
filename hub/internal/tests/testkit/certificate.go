package testkit

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/pem"
	"net"
	"os"
	"path/filepath"
	"testing"
	"time"
)

// Certificate is a self-signed certificate for 127.0.0.1, in PEM files.
type Certificate struct {
	File, KeyFile string
	// Pool trusts it.
	Pool *x509.CertPool

	template *x509.Certificate
	key      *ecdsa.PrivateKey
}

// NewCertificate makes one that lasts as long as the test.
func NewCertificate(t testing.TB) *Certificate {
	t.Helper()
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	Must(t, err)
	private, err := x509.MarshalPKCS8PrivateKey(key)
	Must(t, err)
	c := &Certificate{KeyFile: writePEM(t, "PRIVATE KEY", private), Pool: x509.NewCertPool(), key: key, template: templateFor("127.0.0.1")}
	c.template.Subject.CommonName, c.template.IsCA, c.template.BasicConstraintsValid = "canfield test", true, true
	c.File = c.sign(t, c.template)
	public, err := os.ReadFile(c.File)
	Must(t, err)
	c.Pool.AppendCertsFromPEM(public)
	return c
}

// Issue gives the file of a certificate for other hosts, which has the same key and is trusted with this one.
func (c *Certificate) Issue(t testing.TB, hosts ...string) string {
	t.Helper()
	return c.sign(t, templateFor(hosts...))
}

func templateFor(hosts ...string) *x509.Certificate {
	template := &x509.Certificate{Subject: pkix.Name{CommonName: hosts[0]}, NotBefore: time.Now().Add(-time.Hour), NotAfter: time.Now().Add(time.Hour)}
	for _, host := range hosts {
		if ip := net.ParseIP(host); ip != nil {
			template.IPAddresses = append(template.IPAddresses, ip)
		} else {
			template.DNSNames = append(template.DNSNames, host)
		}
	}
	return template
}

func (c *Certificate) sign(t testing.TB, template *x509.Certificate) (file string) {
	t.Helper()
	signed, err := x509.CreateCertificate(rand.Reader, template, c.template, c.key.Public(), c.key)
	Must(t, err)
	return writePEM(t, "CERTIFICATE", signed)
}

func writePEM(t testing.TB, kind string, data []byte) (file string) {
	t.Helper()
	file = filepath.Join(t.TempDir(), "file.pem")
	Must(t, os.WriteFile(file, pem.EncodeToMemory(&pem.Block{Type: kind, Bytes: data}), 0o600))
	return file
}
