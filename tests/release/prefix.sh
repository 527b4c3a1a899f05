# shellcheck shell=sh disable=SC2154
# With GLib in a private prefix, as on older clusters, the installed program loads that GLib.
private=$work/private
system=$(pkg-config --variable libdir glib-2.0)
mkdir -p "$private/pkgconfig"
cp -a "$system"/libglib-2.0.so* "$system"/libgmodule-2.0.so* "$system/glib-2.0" "$private"
for module in glib-2.0 gmodule-no-export-2.0; do
    sed "s|^libdir=.*|libdir=$private|" "$system/pkgconfig/$module.pc" >"$private/pkgconfig/$module.pc"
done
(export PKG_CONFIG_PATH="$private/pkgconfig" && build "$work/source/build" -S "$work/source")
cmake --install "$work/source/build" --prefix "$work/installed" >/dev/null
rm -rf "$work/source"
ldd "$work/installed/bin/slidekit" | grep "$private/libglib"
"$work/installed/bin/slidekit" verify >/dev/null
