set -Eeuo pipefail
umask 022
export LC_ALL=C.UTF-8

step='starting'
say() { echo "airdock: $*"; }
begin() { step=$1; say "$step"; }
# cloud-init passes this on to the console. No command is ever traced, since some hold the token.
fail() { say "set-up failed while $step: $*" >&2; exit 1; }
trap 'fail "line $LINENO ended with status $?"' ERR

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# retry TRIES PAUSE COMMAND...
retry() {
    local tries=$1 pause=$2
    shift 2
    until "$@"; do
        ((--tries > 0)) || return 1
        sleep "$pause"
    done
}

install_packages() {
    begin 'installing Java'
    local package=java-17-amazon-corretto-headless installed
    retry 12 5 dnf install --assumeyes --quiet $package openssl tar util-linux xfsprogs ||
        fail 'dnf cannot install it. A private subnet needs a NAT gateway or an S3 endpoint.'
    # The package's own links pass to any newer Java that a bootstrap script installs.
    installed=$(rpm --query --list $package | grep '^/usr/lib/jvm/.*/bin/java$')
    mkdir -p "${java%/*}"
    ln -sf "$installed" "$java"
}

# Xen renames /dev/sdf to /dev/xvdf. On Nitro, udev links /dev/sdf to whichever NVMe device the volume is this time.
find_volume() {
    for volume in /dev/xvdf /dev/sdf; do
        [[ -e $volume ]] && return
    done
    return 1
}

mount_volume() {
    begin 'mounting the data volume'
    retry 120 1 find_volume || fail 'neither /dev/sdf nor /dev/xvdf appeared.'
    local found=0 uuid
    blkid --probe "$volume" >/dev/null || found=$?
    # Only status 2 says that the volume holds nothing at all.
    if ((found == 2)); then
        mkfs.xfs -q -K "$volume"
    fi
    uuid=$(blkid --probe --match-tag UUID --output value "$volume") || true
    [[ $uuid ]] || fail "$volume holds something other than one file system, and was left as it is."
    # With nofail a machine that has lost the volume still boots, and only the agent stays down.
    grep -q "^UUID=$uuid " /etc/fstab || echo "UUID=$uuid $root auto noatime,nodev,nosuid,nofail 0 0" >>/etc/fstab
    systemctl daemon-reload
    mkdir -p "$root"
    mountpoint -q "$root" || mount "$root"
}

tune_kernel() {
    begin 'tuning the kernel'
    cat >/etc/sysctl.d/60-airdock.conf <<SETTINGS
vm.max_map_count = 1048575
vm.swappiness = 1
net.ipv4.tcp_keepalive_time = 60
net.ipv4.tcp_keepalive_intvl = 10
net.ipv4.tcp_keepalive_probes = 3
SETTINGS
    sysctl --quiet --load=/etc/sysctl.d/60-airdock.conf
}

create_users() {
    begin 'creating users'
    for user in "${users[@]}"; do
        id "$user" &>/dev/null ||
            useradd --system --user-group --no-create-home --home-dir /nonexistent --shell /sbin/nologin "$user"
    done
}

# Anyone may have answered, so of the certificates shown only the one with the fingerprint is kept.
learn_authority() {
    local certificate
    rm -f "$work"/shown-*
    timeout 20 openssl s_client -showcerts -connect "$1" </dev/null 2>/dev/null |
        awk -v to="$work/shown-" '/-BEGIN CERTIFICATE-/ { n++ } n { print > (to n) }' || true
    [[ -e $work/shown-1 ]] || { say "$1 does not answer"; return 1; }
    for certificate in "$work"/shown-*; do
        if [[ $(openssl x509 -in "$certificate" -outform DER | sha256sum) == "$fingerprint "* ]]; then
            openssl x509 -in "$certificate" -out "$work/authority.pem"
            return
        fi
    done
    say "$1 does not show the control plane's certificate authority"
    return 1
}

# Naming a folder of authorities, though an empty one, keeps curl from trusting the system's.
download_agent() {
    local status
    mkdir -p "$work/none"
    for address in "${control_planes[@]}"; do
        learn_authority "$address" || continue
        status=$(curl --silent --show-error --fail --noproxy '*' --connect-timeout 10 --max-time 300 \
            --cacert "$work/authority.pem" --capath "$work/none" --header "@$work/headers" \
            --output "$work/agent.tar" --write-out '%{http_code}' "https://$address$archive_path") && return
        [[ $status != 401 ]] || fail "$address does not expect this node, or its token is spent."
    done
    return 1
}

install_agent() {
    begin 'fetching the agent'
    printf '%s\n' "${headers[@]}" >"$work/headers"
    retry 60 5 download_agent ||
        fail "no control plane gave it. This subnet must be able to reach ${control_planes[*]}."
    mkdir -p "$libraries"
    tar --extract --no-same-owner --file "$work/agent.tar" --directory "$libraries"
    install -d -m 700 "${config_file%/*}"
    (umask 077 && printf '%s' "$config" >"$config_file")
}

# Engines are the agent's children, and take their limits from its unit. KillMode lets them outlive it, so a second
# unit stops them at shutdown: after the agent, which would start them again, and before the network and the volume go.
start_agent() {
    begin 'starting the agent'
    cat >/etc/systemd/system/airdock-engines.service <<UNIT
[Unit]
Description=Orderly stop of Airdock's engines
Wants=network-online.target
After=network-online.target
RequiresMountsFor=$root

[Service]
Type=oneshot
RemainAfterExit=yes
ExecStart=/bin/true
ExecStop=$stop_command
TimeoutStopSec=150
UNIT
    cat >/etc/systemd/system/airdock-agent.service <<UNIT
[Unit]
Description=Airdock agent
Requires=airdock-engines.service
After=airdock-engines.service
RequiresMountsFor=$root
StartLimitIntervalSec=0

[Service]
ExecStart=$agent_command
Environment=LC_ALL=C.UTF-8
Restart=always
RestartSec=1
KillMode=process
OOMPolicy=continue
StandardOutput=journal+console
TasksMax=infinity
LimitNOFILE=100000
LimitNPROC=32768
LimitMEMLOCK=infinity
LimitAS=infinity

[Install]
WantedBy=multi-user.target
UNIT
    systemctl daemon-reload
    systemctl enable --now airdock-agent.service
}

install_packages
mount_volume
tune_kernel
create_users
install_agent
start_agent
say 'set-up is done'
