// A caster leaves only its depth.
void main() {
}
