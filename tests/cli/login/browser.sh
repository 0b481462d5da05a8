#!/bin/sh
printf '%s\n' "$1" >> opened
