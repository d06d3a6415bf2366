# shellcheck shell=bash
# Small problems for the tests of loops. Each function writes its files in the working folder.

# space.csv, and ./rig X Y, which notes each run in ran.log. It fails where x > $FAIL_ABOVE, and costs more as y grows.
# shellcheck disable=SC2120 # further rows of the space are optional
make_hill() {
	printf '%s\n' name,role,type,min,max x,input,real,0,1 y,input,real,0,1 z,output,real,, "$@" >space.csv
	cat >rig <<'END'
#!/bin/sh
echo "$1 $2" >>"${LOG:-ran.log}"
exec awk -v x="$1" -v y="$2" -v limit="${FAIL_ABOVE:-1}" \
	'BEGIN { print "wear=" (y > 0.5 ? 5 : 1); if (x > limit) exit 1; print "z=" sin(3 * x) + y * y }'
END
	chmod +x rig
}

# space.csv, and ./shoot for --stream: a goal, if the wait suits the speed.
make_shooter() {
	printf '%s\n' name,role,type,min,max speed,input,real,0,1 wait,action,real,0,1 goal,output,bool,, >space.csv
	cat >shoot <<'END'
#!/bin/sh
exec awk -F, 'NR == 1 { for (i = 1; i <= NF; i++) at[$i] = i; print "goal,gap"; next }
	{ gap = $at["wait"] - 0.2 - 0.6 * $at["speed"]; print (gap * gap < 0.15 ^ 2) "," gap }'
END
	chmod +x shoot
}

# hill [OPTION]...: a loop on make_hill's problem, with the quickest learner.
hill() {
	hone loop --space space.csv --learner gp --threads 1 --quiet "$@" -- ./rig '{x}' '{y}'
}

# count NAME VALUE [FILE]: the rows whose cell has that value.
count() {
	cells "$1" "${3:-run/trials.csv}" | grep -cx -- "$2" || true
}

latest() {
	cells "$1" "${2:-run}/curve.csv" | tail -n 1
}

# A run's trials, less what differs from one time to the next.
timeless() {
	awk -F, -v OFS=, 'NR == 1 { for (i = 1; i <= NF; i++) if ($i == "trial_seconds") at = i } { $at = "" } 1' \
		"$1/trials.csv"
}
