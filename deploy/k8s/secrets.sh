#!/usr/bin/env bash
# Makes the Secrets that the fleet lacks, in the cluster that kubectl points at. It changes none that exists, so
# delete one to have it made anew. Run it after `kubectl apply -k`; pods wait for it.
#
#   [NAMESPACE=tickhall] deploy/k8s/secrets.sh [HOST]...
#
#   keys         the operators' and the backend's keys
#   lobby-tls    a self-signed certificate for localhost and each HOST, which you replace with a real one
#   gateway-tls  the same, for components/gateway
#   etcd-ca      a CA for etcd alone, which no pod can read
#   etcd-server  etcd's certificate, for clients and peers
#   etcd-client  the certificate that lobbies and session processes show to etcd
#   store        the password and the URL of the PostgreSQL of components/postgres
set -euo pipefail

[[ ${1:-} != -* ]] || { sed -n '2,13s/^# \{0,1\}//p' "$0" >&2; exit 2; }
kube() { kubectl --namespace "${NAMESPACE:-tickhall}" "$@"; }
has() {
  local found
  found=$(kube get "$1" --ignore-not-found -o name) || exit
  [ -n "$found" ]
}
has deployment/lobby || { echo "secrets.sh: namespace ${NAMESPACE:-tickhall} has no lobby; run kubectl apply -k first" >&2; exit 1; }
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# quietly shows a command's chatter only if it fails.
quietly() { "$@" 2>"$work/log" || { cat "$work/log" >&2; exit 1; }; }

# certificate NAME DAYS EXTENSIONS [CA] writes NAME.key and NAME.crt.
certificate() {
  local signer=(-signkey "$work/$1.key")
  [ $# -lt 4 ] || signer=(-CA "$work/$4.crt" -CAkey "$work/$4.key" -CAcreateserial)
  printf '%b\n' "$3" >"$work/extensions"
  quietly openssl ecparam -name prime256v1 -genkey -noout -out "$work/$1.key"
  quietly openssl req -new -key "$work/$1.key" -subj "/CN=$1" -out "$work/request"
  quietly openssl x509 -req -sha256 -in "$work/request" -days "$2" -extfile "$work/extensions" "${signer[@]}" -out "$work/$1.crt"
}

# store NAME [CA]
store() {
  kube create secret generic "$1" --type kubernetes.io/tls \
    --from-file=tls.crt="$work/$1.crt" --from-file=tls.key="$work/$1.key" --from-file=ca.crt="$work/${2:-$1}.crt"
}

names() {
  local list=DNS:localhost,IP:127.0.0.1 host
  for host; do
    if [[ $host =~ ^[0-9.]+$|: ]]; then list+=,IP:$host; else list+=,DNS:$host; fi
  done
  echo "subjectAltName=$list"
}

if ! has secret/keys; then
  printf 'operator=%s\nbackend=%s\n' "$(openssl rand -hex 32)" "$(openssl rand -hex 32)" >"$work/keys"
  kube create secret generic keys --from-env-file="$work/keys"
fi
for server in lobby gateway; do
  if has deployment/$server && ! has secret/$server-tls; then
    certificate $server-tls 365 "$(names "$@")\nextendedKeyUsage=serverAuth"
    store $server-tls
  fi
done
if has statefulset/postgres && ! has secret/store; then
  password=$(openssl rand -hex 32)
  printf 'password=%s\nurl=postgres://tickhall:%s@postgres/tickhall?sslmode=disable\n' "$password" "$password" >"$work/store"
  kube create secret generic store --from-env-file="$work/store"
fi

has statefulset/etcd || exit 0 # an outside etcd comes with its own certificates
if has secret/etcd-ca; then
  for part in crt key; do
    kube get secret etcd-ca -o "go-template={{index .data \"tls.$part\" | base64decode}}" >"$work/etcd-ca.$part"
  done
else
  certificate etcd-ca 3650 'basicConstraints=critical,CA:TRUE\nkeyUsage=critical,keyCertSign'
  store etcd-ca
fi
if ! has secret/etcd-server; then
  hosts=(etcd-{0..4}.etcd-peers)
  ! has service/etcd || hosts+=("$(kube get service etcd -o 'jsonpath={.spec.clusterIP}')")
  certificate etcd-server 3650 "$(names "${hosts[@]}")\nextendedKeyUsage=serverAuth,clientAuth" etcd-ca
  store etcd-server etcd-ca
fi
if ! has secret/etcd-client; then
  certificate etcd-client 3650 'extendedKeyUsage=clientAuth' etcd-ca
  store etcd-client etcd-ca
fi
