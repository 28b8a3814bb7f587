// Stands in for env.cue and infra.cue while an app's schema is read, when its type is not known yet.
// It declares every name that an app of either type may refer to, and constrains none.
package app

#Global: {...}
#EnvNetwork: {...}
#Ingress: {...}

ingress:        _
networks:       _
ingressPublic:  _
ingressPrivate: _
issuerPublic:   _
issuerPrivate:  _
