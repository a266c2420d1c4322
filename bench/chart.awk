# Draws the ratios of the manual's table, to a logarithmic scale:
#   awk -f bench/chart.awk docs/performance.md >docs/performance.svg

function place(ratio) {
    return 480 + 120 * log(ratio)
}

function text(x, y, anchor, words) {
    printf "<text x='%.0f' y='%d' text-anchor='%s'>%s</text>\n", x, y, anchor, words
}

function rule(x, top, bottom, colour, width) {
    printf "<path d='M%.1f %dV%d' stroke='%s' stroke-width='%d'/>\n", x, top, bottom, colour, width
}

function bar(row, top,    end, start) {
    end = place(ratios[row])
    start = end < place(1) ? end : place(1)
    printf "<rect x='%.1f' y='%d' width='%.1f' height='14' fill='%s'/>\n", start, top,
        end + place(1) - 2 * start, ratios[row] < 1 ? "#d9822b" : "#2f7fb5"
    if (targets[row] > 0)
        rule(place(targets[row]), top - 3, top + 17, "#222", 2)
    text(12, top + 12, "start", names[row])
    text(808, top + 12, "end", ratios[row])
}

BEGIN {
    FS = " *[|] *"
}

$4 ~ /^(EnTT|toml|Bullet)/ && $6 ~ /^[0-9.]+$/ {
    gsub(/`|, geometric mean/, "", $2)
    names[++count] = $2 " (" $4 ")"
    ratios[count] = $6
    targets[count] = $7 + 0
}

END {
    bottom = 40 + 24 * count
    printf "<svg xmlns='http://www.w3.org/2000/svg' width='820' height='%d' ", bottom + 28
    print "font-family='sans-serif' font-size='13' fill='#222'>"
    print "<rect width='100%' height='100%' fill='#fff'/>"
    text(12, 22, "start", "Times as fast as the peer. A black mark is the target.")
    for (ratio = 0.25; ratio <= 8; ratio *= 2) {
        rule(place(ratio), 34, bottom, ratio == 1 ? "#888" : "#ddd", 1)
        text(place(ratio), bottom + 16, "middle", ratio)
    }
    for (row = 1; row <= count; row++)
        bar(row, 18 + 24 * row)
    print "</svg>"
}
