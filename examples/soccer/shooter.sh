# shellcheck shell=bash disable=SC2154 # common.sh sets the variables
# Learning to shoot, and trying what was learned.
use_simulator soccer

# learn FOLDER OPTION...
learn() {
	hone loop --space "$here/space.csv" --dir "$1" --maximize goal "${@:2}" --stream -- "$simulator"
}

situations() {
	hone sample --space "$here/space.csv" -n "${TESTS:-4000}" --seed 1000
}

# shoot TIMES: tries each point on stdin.
shoot() {
	hone trial --seed 1000 --repeat "$1" --stream -- "$simulator"
}

# shoot_as_learned FOLDER: in situations that no run has seen.
shoot_as_learned() {
	situations | hone predict --model "$1/model.csv" --maximize goal | shoot 1
}
