# The keys behind these requests and certificates were made for this file, and thrown away.
objects:
  request:
    apiVersion: certificates.k8s.io/v1
    kind: CertificateSigningRequest
    metadata: {name: "A:1"}
    spec:
      signerName: example.com/signer
      usages: [client auth]
      request: LS0tLS1CRUdJTiBDRVJUSUZJQ0FURSBSRVFVRVNULS0tLS0KTUlHTE1EOENBUUF3RERFS01BZ0dBMVVFQXd3QllUQXFNQVVHQXl0bGNBTWhBTUZERk9oU1l0c3VmQk9venRjLwovMDk5ZjFmZE5WQXlhSzFsZVFFVEdjcFpvQUF3QlFZREsyVndBMEVBeHV2TkZZYmVQOTBnNi9yWXpneFFFM0VRCkxKV293S2I3RUQzWkE2ZG5ST09IdnE1MmdiL2kxMjN1MzZReDNTS2tVV3JseXAzYkRPTDBSY0FSTnV6eUJBPT0KLS0tLS1FTkQgQ0VSVElGSUNBVEUgUkVRVUVTVC0tLS0tCg==
  bundle: &bundle
    apiVersion: certificates.k8s.io/v1
    kind: ClusterTrustBundle
    metadata: {name: roots}
    spec:
      trustBundle: &ca "-----BEGIN CERTIFICATE-----\nMIIBLjCB4aADAgECAhR4H/t2huFY7Ykt4CMuNDEaTEODrjAFBgMrZXAwDTELMAkG\nA1UEAwwCY2EwHhcNMjYxMjI1MTEwNTM2WhcNMjYxMjI2MTEwNTM2WjANMQswCQYD\nVQQDDAJjYTAqMAUGAytlcAMhAMFDFOhSYtsufBOoztc//099f1fdNVAyaK1leQET\nGcpZo1MwUTAdBgNVHQ4EFgQU/grS46sxGC2k70Xe9jteVkx0JfIwHwYDVR0jBBgw\nFoAU/grS46sxGC2k70Xe9jteVkx0JfIwDwYDVR0TAQH/BAUwAwEB/zAFBgMrZXAD\nQQANMwLRUai/TZcAni/DzumQQCTJKIwS4i1OBR7eTR+LWmIlE+iZSE0U4SNMObsi\n5QqCo4jWrDkxZKdsf/0GlYME\n-----END CERTIFICATE-----\n"
  alphaBundle: {apiVersion: certificates.k8s.io/v1alpha1, kind: ClusterTrustBundle, metadata: {name: roots}, spec: {trustBundle: *ca}}
  pod:
    apiVersion: certificates.k8s.io/v1
    kind: PodCertificateRequest
    metadata: {name: web}
    spec:
      {signerName: example.com/signer, podName: web, podUID: pod-uid, serviceAccountName: web, serviceAccountUID: b, nodeName: worker, nodeUID: c,
       stubPKCS10Request: &stub MIGLMD8CAQAwDDEKMAgGA1UEAwwBYTAqMAUGAytlcAMhAMFDFOhSYtsufBOoztc//099f1fdNVAyaK1leQETGcpZoAAwBQYDK2VwA0EAxuvNFYbeP90g6/rYzgxQE3EQLJWowKb7ED3ZA6dnROOHvq52gb/i123u36Qx3SKkUWrlyp3bDOL0RcARNuzyBA==}
  betaPod:
    apiVersion: certificates.k8s.io/v1beta1
    kind: PodCertificateRequest
    metadata: {name: web}
    spec:
      {signerName: example.com/signer, podName: web, podUID: pod-uid, serviceAccountName: web, serviceAccountUID: b, nodeName: worker, nodeUID: c,
       pkixPublicKey: MCowBQYDK2VwAyEAwUMU6FJi2y58E6jO1z//T31/V901UDJorWV5ARMZylk=, proofOfPossession: T6oQzpZjEEbE736oF/8BuRXS64njaC4Tvn0ZWXoUkHRBSU/iQmHjmaeYoxa4pXQ4BlZmy1weeZU00vKSt/uKDg==}
cases:
- {name: request, from: request, set: {spec.username: me, status.conditions: [{type: Approved}], metadata.finalizers: [x]}}
- {name: good request, from: request, set: {spec.username: me, status.conditions: [{type: Approved}]}}
- {name: empty request, from: request, set: {spec: {expirationSeconds: 599}}}
- {name: forged request, from: request, set: {spec.request: LS0tLS1CRUdJTiBDRVJUSUZJQ0FURSBSRVFVRVNULS0tLS0KTUlHTE1EOENBUUF3RERFS01BZ0dBMVVFQXd3QllUQXFNQVVHQXl0bGNBTWhBTUZERk9oU1l0c3VmQk9venRjLy8wOTlmMWZkTlZBeWFLMWxlUUVUR2NwWm9BQXdCUVlESzJWd0EwRUF4dXZORlliZVA5MGc2L3JZemd4UUUzRVFMSldvd0tiN0VEM1pBNmRuUk9PSHZxNTJnYi9pMTIzdTM2UXgzU0trVVdybHlwM2JET0wwUmNBUk51enlCUT09Ci0tLS0tRU5EIENFUlRJRklDQVRFIFJFUVVFU1QtLS0tLQo=, spec.usages: [any, any, x]}}
- {name: legacy signer, from: request, set: {spec.signerName: kubernetes.io/legacy-unknown}}
- {name: signer of one label, from: request, set: {spec.signerName: a/b}}
- {name: signer with a bad path, from: request, set: {spec.signerName: a.io/b..c}}
- {name: signer with a long domain, from: request, set: {spec.signerName: a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a/b}}
- {name: signer with a long path, from: request, set: {spec.signerName: a.io/a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a}}
- {name: odd request kept, from: request, old: {spec.signerName: kubernetes.io/legacy-unknown, spec.usages: [x, x], status.certificate: eA==, status.conditions: [{type: "", status: "True"}, {type: Approved, status: "True"}, {type: Denied, status: "True"}, {type: Denied, status: "True"}]}, set: {spec.expirationSeconds: 1}}
- {name: bad request kept, from: request, old: {spec.signerName: x, status.conditions: [{type: Failed}]}}
- {name: issued, from: request, subresource: status, set: {metadata.labels: {a: b}, status.certificate: &issued LS0tLS1CRUdJTiBDRVJUSUZJQ0FURS0tLS0tCk1JSUJMakNCNGFBREFnRUNBaFI0SC90Mmh1Rlk3WWt0NENNdU5ERWFURU9EcmpBRkJnTXJaWEF3RFRFTE1Ba0cKQTFVRUF3d0NZMkV3SGhjTk1qWXhNakkxTVRFd05UTTJXaGNOTWpZeE1qSTJNVEV3TlRNMldqQU5NUXN3Q1FZRApWUVFEREFKallUQXFNQVVHQXl0bGNBTWhBTUZERk9oU1l0c3VmQk9venRjLy8wOTlmMWZkTlZBeWFLMWxlUUVUCkdjcFpvMU13VVRBZEJnTlZIUTRFRmdRVS9nclM0NnN4R0MyazcwWGU5anRlVmt4MEpmSXdId1lEVlIwakJCZ3cKRm9BVS9nclM0NnN4R0MyazcwWGU5anRlVmt4MEpmSXdEd1lEVlIwVEFRSC9CQVV3QXdFQi96QUZCZ01yWlhBRApRUUFOTXdMUlVhaS9UWmNBbmkvRHp1bVFRQ1RKS0l3UzRpMU9CUjdlVFIrTFdtSWxFK2laU0UwVTRTTk1PYnNpCjVRcUNvNGpXckRreFpLZHNmLzBHbFlNRQotLS0tLUVORCBDRVJUSUZJQ0FURS0tLS0tCg==, status.conditions: [{type: Approved, status: "True"}, {type: Seen, status: Unknown}]}}
- {name: approval kept, from: request, subresource: status, old: {status.conditions: [{type: Seen, status: "True", reason: A, lastTransitionTime: "2025-01-01T00:00:00Z"}, {type: Approved, status: "True", reason: A, lastTransitionTime: "2025-01-01T00:00:00Z"}]}, set: {status.conditions: [{type: Approved, status: "False"}, {type: Seen, status: "True"}, {type: Denied}]}}
- {name: approval left out, from: request, subresource: status, old: {status.conditions: [{type: Approved, status: "True", reason: A, lastTransitionTime: "2025-01-01T00:00:00Z"}]}, set: {status.conditions: [{type: Seen, status: "True"}]}}
- {name: bad conditions, from: request, subresource: status, set: {status.certificate: eA==, status.conditions: [{}, {type: Failed, status: "False"}, {type: Failed, status: "True"}, {type: A, status: B}]}}
- {name: failure removed, from: request, subresource: status, old: {status.conditions: [{type: Failed, status: "True", reason: A, lastTransitionTime: "2025-01-01T00:00:00Z"}]}, set: {status.conditions: []}}
- {name: certificate changes, from: request, subresource: status, old: {status.certificate: *issued}, set: {status.certificate: eA==}}
- {name: key for a certificate, from: request, subresource: status, set: {status.certificate: LS0tLS1CRUdJTiBQVUJMSUMgS0VZLS0tLS0KTUNvd0JRWURLMlZ3QXlFQXdVTVU2RkppMnk1OEU2ak8xei8vVDMxL1Y5MDFVREpvcldWNUFSTVp5bGs9Ci0tLS0tRU5EIFBVQkxJQyBLRVktLS0tLQo=}}
- {name: approved, from: request, subresource: approval, set: {metadata.labels: {a: b}, status.certificate: eA==, status.conditions: [{type: Approved, status: "True"}]}}
- {name: approved and denied, from: request, subresource: approval, set: {status.conditions: [{type: Approved, status: "True"}, {type: Denied, status: "True"}]}}
- {name: approval withdrawn, from: request, subresource: approval, old: {status.conditions: [{type: Approved, status: "True", reason: A, lastTransitionTime: "2025-01-01T00:00:00Z"}]}, set: {status.conditions: []}}

- {name: bundle, from: bundle}
- {name: alpha bundle, from: alphaBundle, settings: [all], set: {metadata.name: "a.io:b:c", spec.signerName: a.io/b}}
- {name: beta bundle, from: bundle, settings: [all], set: {apiVersion: certificates.k8s.io/v1beta1, metadata.finalizers: [x]}}
- {name: bundle prefix, from: bundle, releases: ["1.37"], set: {metadata: {generateName: "a.io:b:c-"}, spec.signerName: a.io/b}}
- {name: bad bundle name, from: alphaBundle, settings: [all], set: {metadata.name: "a.io:b:C", spec.signerName: a.io/b}}
- {name: leaf as an anchor, from: bundle, releases: ["1.37"], set: {spec.trustBundle: &leaf "-----BEGIN CERTIFICATE-----\nMIIBQzCB9qADAgECAhR0G8TP2Tq22WYMkAeWJ3u1gRGeXjAFBgMrZXAwDzENMAsG\nA1UEAwwEbGVhZjAeFw0yNjEyMjUxMTA1MzZaFw0yNjEyMjYxMTA1MzZaMA8xDTAL\nBgNVBAMMBGxlYWYwKjAFBgMrZXADIQDBQxToUmLbLnwTqM7XP/9PfX9X3TVQMmit\nZXkBExnKWaNkMGIwHQYDVR0OBBYEFP4K0uOrMRgtpO9F3vY7XlZMdCXyMB8GA1Ud\nIwQYMBaAFP4K0uOrMRgtpO9F3vY7XlZMdCXyMAwGA1UdEwEB/wQCMAAwEgYDVR0R\nBAswCYIEYS4uYoEBeDAFBgMrZXADQQDwpzhKj9TU23knjHFnxh+McTln99ZtMYlh\nbOZOVgsP1s41bknPh0qGQ0ATys3+uJH32yvRM2hOP66bFxWeH4sF\n-----END CERTIFICATE-----\n"}}
- {name: anchor twice, from: bundle, releases: ["1.37"], set: {spec.trustBundle: {$repeat: [2, *ca]}}}
- {name: huge bundle, from: bundle, releases: ["1.37"], settings: [shipped], set: {spec.trustBundle: {$repeat: [1048577, x]}}}
- {name: bad bundle kept, from: alphaBundle, settings: [all], old: {spec.trustBundle: x}}
- {name: bundle changes, from: bundle, releases: ["1.37"], old: {}, set: {spec: {signerName: a.io/b, trustBundle: x}}}

- {name: pod request, from: pod, set: {status.certificateChain: x, spec.unverifiedUserAnnotations: {A.io/b: c}}}
- {name: beta pod request, from: betaPod, settings: [all]}
- {name: beta pod request with a stub, from: pod, settings: [all], set: {apiVersion: certificates.k8s.io/v1beta1}}
- {name: both keys, from: betaPod, settings: [all], set: {spec.stubPKCS10Request: *stub}}
- {name: wrong proof, from: betaPod, settings: [all], set: {spec.podUID: other}}
- {name: no proof, from: betaPod, settings: [all], set: {spec.proofOfPossession: null}}
- {name: bad key, from: betaPod, settings: [all], set: {spec.pkixPublicKey: eA==}}
- {name: huge key, from: betaPod, settings: [all], set: {spec.pkixPublicKey: {$repeat: [4000, eHh4]}, spec.proofOfPossession: {$repeat: [4000, eHh4]}}}
- {name: empty pod request, from: betaPod, settings: [all], set: {spec: {}, metadata.name: A, metadata.finalizers: [x]}}
- {name: bad pod request, from: pod, releases: ["1.37"], set: {spec.nodeUID: {$repeat: [129, a]}, spec.maxExpirationSeconds: 3599, spec.unverifiedUserAnnotations: {a: b}, spec.stubPKCS10Request: MIGLMD8CAQAwDDEKMAgGA1UEAwwBYTAqMAUGAytlcAMhAMFDFOhSYtsufBOoztc//099f1fdNVAyaK1leQETGcpZoAAwBQYDK2VwA0EAxuvNFYbeP90g6/rYzgxQE3EQLJWowKb7ED3ZA6dnROOHvq52gb/i123u36Qx3SKkUWrlyp3bDOL0RcARNuzyBQ==}}
- {name: long life, from: pod, releases: ["1.37"], set: {spec.signerName: kubernetes.io/a, spec.maxExpirationSeconds: 86401, spec.unverifiedUserAnnotations: {a.io/b: {$repeat: [262144, a]}}}}
- {name: small key, from: pod, releases: ["1.37"], set: {spec.stubPKCS10Request: MIGyMGMCAQAwDDEKMAgGA1UEAwwBYTBOMBAGByqGSM49AgEGBSuBBAAhAzoABJPpFOzPSjr3vi9d4ItqkLGLdZyanu5YvEiQkJHQXxG10SU5+CbmfEeDkOi+GeuwIikDTYI+yzFaoAAwCgYIKoZIzj0EAwIDPwAwPAIcLpsC7mVz1HUMsXhp9AGl58hrcz3w+qlyTHdJUQIcJe4cgwsragYahXcGF+HWD1hpAfyttqbXiPYFYw==}}
- {name: huge stub, from: pod, releases: ["1.37"], set: {spec.stubPKCS10Request: {$repeat: [4000, eHh4]}}}
- {name: pod request changes, from: pod, releases: ["1.37"], old: {}, set: {spec.podName: A}}
- {name: bad pod request kept, from: pod, releases: ["1.37"], old: {spec.podName: A}}
- {name: pod request denied, from: pod, releases: ["1.37"], subresource: status, set: {metadata.labels: {a: b}, status.conditions: [{type: Denied, status: "True", reason: A, lastTransitionTime: "2025-01-01T00:00:00Z"}]}}
- {name: denied with a chain, from: pod, releases: ["1.37"], subresource: status, set: {status: {certificateChain: x, conditions: [{type: Denied, status: "True", reason: A, lastTransitionTime: "2025-01-01T00:00:00Z"}]}}}
- {name: denial changes, from: pod, releases: ["1.37"], subresource: status, old: {status.conditions: [{type: Denied, status: "True", reason: A, lastTransitionTime: "2025-01-01T00:00:00Z"}]}, set: {status.conditions: [{type: Failed, status: "True", reason: A, lastTransitionTime: "2025-01-01T00:00:00Z"}]}}
- {name: bad pod conditions, from: betaPod, settings: [all], subresource: status, set: {status.conditions: [{type: Other, status: "True", reason: A, lastTransitionTime: "2025-01-01T00:00:00Z"}, {type: Failed, status: "True", reason: A, lastTransitionTime: "2025-01-01T00:00:00Z"}, {type: Denied, status: "False"}, {type: Failed, status: "True", reason: A, lastTransitionTime: "2025-01-01T00:00:00Z"}]}}
- {name: chain without a condition, from: pod, releases: ["1.37"], subresource: status, set: {status.certificateChain: x}}
- {name: issued nothing, from: pod, releases: ["1.37"], subresource: status, set: {status.conditions: [{type: Issued, status: "True", reason: A, lastTransitionTime: "2025-01-01T00:00:00Z"}]}}
- {name: issued without times, from: pod, releases: ["1.37"], subresource: status, set: {status: {certificateChain: *ca, conditions: [{type: Issued, status: "True", reason: A, lastTransitionTime: "2025-01-01T00:00:00Z"}]}}}
- {name: issued with bad names, from: pod, releases: ["1.37"], subresource: status, set: {status: {certificateChain: *leaf, conditions: [{type: Issued, status: "True", reason: A, lastTransitionTime: "2025-01-01T00:00:00Z"}]}}}
- {name: issued for another key, from: pod, releases: ["1.37"], subresource: status, old: {spec.stubPKCS10Request: MIGyMGMCAQAwDDEKMAgGA1UEAwwBYTBOMBAGByqGSM49AgEGBSuBBAAhAzoABJPpFOzPSjr3vi9d4ItqkLGLdZyanu5YvEiQkJHQXxG10SU5+CbmfEeDkOi+GeuwIikDTYI+yzFaoAAwCgYIKoZIzj0EAwIDPwAwPAIcLpsC7mVz1HUMsXhp9AGl58hrcz3w+qlyTHdJUQIcJe4cgwsragYahXcGF+HWD1hpAfyttqbXiPYFYw==}, set: {status: {certificateChain: *ca, conditions: [{type: Issued, status: "True", reason: A, lastTransitionTime: "2025-01-01T00:00:00Z"}]}}}
- {name: issued with other times, from: pod, releases: ["1.37"], subresource: status, set: {status: {certificateChain: *ca, notBefore: &past "2025-01-01T00:00:00Z", notAfter: *past, beginRefreshAt: *past, conditions: [{type: Issued, status: "True", reason: A, lastTransitionTime: "2025-01-01T00:00:00Z"}]}}}
