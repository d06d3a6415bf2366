# Draws progress.txt, which progress.awk wrote. Set methods to their names.
set terminal pngcairo size 640, 480 noenhanced
set xlabel 'trials'
set key below spacing 1.5
set grid

curves = "for [i = 1:words(methods)] 'progress.txt' index i - 1 using"
style = "with linespoints linewidth 2 pointtype 3 + 2 * i title word(methods, i)"

set output '15-mean-cost.png'
set title 'Mean cost of a trial so far'
plot [] [0:] @curves 1:3 @style

set logscale y

set output '08-error.png'
set title 'Mean squared error'
plot @curves 1:2 @style

set output '16-error-times-cost.png'
set title 'Mean squared error times mean cost'
plot @curves 1:($2 * $3) @style

set output '09-error-against-random.png'
set title "Mean squared error, as a share of random sampling's"
plot @curves 1:($2 / $4) @style

set output '17-error-times-cost-against-random.png'
set title "Mean squared error times mean cost, as a share of random sampling's"
plot @curves 1:($2 * $3 / ($4 * $5)) @style
