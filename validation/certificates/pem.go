// Package certificates holds the rules of the certificates.k8s.io group. Run one
// with [validation.Check], or all of a kind's through its strategy.
package certificates

import (
	"crypto/x509"
	"encoding/pem"
	"errors"
	"fmt"
)

// parseChain reads PEM certificates, and passes over any text between them.
func parseChain(data []byte) ([]*x509.Certificate, error) {
	var chain []*x509.Certificate
	for block, rest := pem.Decode(data); block != nil; block, rest = pem.Decode(rest) {
		if block.Type != "CERTIFICATE" || len(block.Headers) > 0 {
			return nil, fmt.Errorf("PEM block %d has to be a CERTIFICATE without headers", len(chain)+1)
		}
		certificate, err := x509.ParseCertificate(block.Bytes)
		if err != nil {
			return nil, fmt.Errorf("PEM block %d is no certificate: %w", len(chain)+1, err)
		}
		chain = append(chain, certificate)
	}
	if len(chain) == 0 {
		return nil, errors.New("has to hold a certificate in PEM form")
	}
	return chain, nil
}

// parseRequest reads a PKCS #10 request in DER form, and checks its signature.
func parseRequest(der []byte) (*x509.CertificateRequest, error) {
	request, err := x509.ParseCertificateRequest(der)
	if err == nil {
		err = request.CheckSignature()
	}
	return request, err
}
