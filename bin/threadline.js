#!/usr/bin/env node
import "@threadline/server/cli";
