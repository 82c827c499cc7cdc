-- Sends prepared requests in a loop and counts bad answers. It parses nothing, so that wrk stays cheap.

local requests = {}
local worker

-- Globals, because done() runs in another Lua state and can read only those.
sent = 0
refused = 0
first_refusal = ""

function setup(thread)
  worker = thread
end

function init(args)
  local file = assert(io.open(args[1], "rb"))
  for prepared in file:read("*a"):gmatch("%Z+") do
    requests[#requests + 1] = prepared
  end
  file:close()
end

function request()
  sent = sent + 1
  return requests[(sent - 1) % #requests + 1]
end

function response(status, _, body)
  -- GraphQL reports a failure with status 200.
  if status < 200 or status > 299 or body:sub(1, 9) == '{"errors"' then
    refused = refused + 1
    if refused == 1 then first_refusal = status .. " " .. body end
  end
end

function done(summary, latency)
  local errors = summary.errors
  io.stderr:write(worker:get("first_refusal"))
  print(string.format(
    '{"sent":%d,"answered":%d,"refused":%d,"socketErrors":%d,"seconds":%f,"p50Ms":%f,"p99Ms":%f}',
    worker:get("sent"), summary.requests, worker:get("refused"),
    errors.connect + errors.read + errors.write + errors.timeout,
    summary.duration / 1e6, latency:percentile(50) / 1e3, latency:percentile(99) / 1e3
  ))
end
