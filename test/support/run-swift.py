"""Runs OpenStack Swift's four servers in one process, on loopback. It prints the S3 port, and ends with its input."""

import os
import shutil
import sys
from array import array

import eventlet

eventlet.monkey_patch()

from eventlet import greenio, wsgi
from swift.common import utils

folder, access_key_id, secret_access_key = sys.argv[1:]
utils.HASH_PATH_PREFIX = utils.HASH_PATH_SUFFIX = b"threadline"
utils.SWIFT_CONF_FILE = os.devnull

from swift.common.ring import RingData
from swift.common.wsgi import ConfigString, SwiftHttpProtocol, loadapp

COMMON = f"""
[DEFAULT]
swift_dir = {folder}
devices = {folder}
mount_check = false
disable_fallocate = true
log_level = CRITICAL
"""

PROXY = f"""
[pipeline:main]
pipeline = catch_errors s3api tempauth proxy-server
[filter:catch_errors]
use = egg:swift#catch_errors
[filter:s3api]
use = egg:swift#s3api
allow_multipart_uploads = false
[filter:tempauth]
use = egg:swift#tempauth
user_{access_key_id.replace(":", "_")} = {secret_access_key} .admin
[app:proxy-server]
use = egg:swift#proxy
account_autocreate = true
conn_timeout = 30
node_timeout = 30
"""


class NoCache:
    """Swift insists on memcached, but needs nothing from it."""

    def __getattr__(self, _name):
        return lambda *_args, **_options: None


def serve(config):
    socket = eventlet.listen(("127.0.0.1", 0), backlog=512, reuse_port=False)
    app = loadapp(ConfigString(COMMON + config))
    uncached = lambda request, respond: app({**request, "swift.cache": NoCache()}, respond)
    eventlet.spawn(wsgi.server, socket, uncached, utils.NullLogger(), protocol=SwiftHttpProtocol)
    return socket.getsockname()[1]


os.mkdir(f"{folder}/disk")
for kind in ["account", "container", "object"]:
    port = serve(f"[pipeline:main]\npipeline = server\n[app:server]\nuse = egg:swift#{kind}\ncontainer_update_timeout = 30")
    device = {"id": 0, "region": 1, "zone": 1, "ip": "127.0.0.1", "port": port, "device": "disk", "weight": 1}
    RingData([array("H", [0, 0])], [device], 31).save(f"{folder}/{kind}.ring.gz")

print(serve(PROXY), flush=True)
greenio.GreenPipe(sys.stdin.fileno(), "rb").read()
shutil.rmtree(folder, ignore_errors=True)
os._exit(0)
