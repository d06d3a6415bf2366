# Only hone goes on PATH. Its tools and pipelines stand in libexec as they do in a checkout.
PREFIX ?= /usr/local
ROOT = "$(DESTDIR)$(PREFIX)"
INSTALLED_LIBRARY := include/hone.h lib/$(SONAME) lib/libhone.so lib/pkgconfig/hone.pc

.PHONY: install uninstall deb

install: all
	rm -rf $(ROOT)/libexec/hone
	install -d $(addprefix $(ROOT)/,bin include lib/pkgconfig libexec/hone/bin share/doc/hone)
	install $(TOOLS) $(ROOT)/libexec/hone/bin
	cp -R pipelines $(ROOT)/libexec/hone
	cp -R $(wildcard README.md) docs $(ROOT)/share/doc/hone
	chmod -R a+rX,go-w $(ROOT)/libexec/hone $(ROOT)/share/doc/hone
	ln -sf ../libexec/hone/bin/hone $(ROOT)/bin/hone
	ln -sf ../libexec/hone/pipelines/hone.mk $(ROOT)/include/hone.mk
	.make/manual $(BIN)/hone $(ROOT)/share
	install -m 644 lib/api/hone.h $(ROOT)/include
	install -m 644 $(BUILD)/$(SONAME) $(ROOT)/lib
	ln -sf $(SONAME) $(ROOT)/lib/libhone.so
	umask 022 && sed 's/@VERSION@/$(VERSION)/' .make/hone.pc.in >$(ROOT)/lib/pkgconfig/hone.pc
	$(if $(DESTDIR),,[ "$$(id -u)" != 0 ] || ldconfig)

uninstall:
	for page in $(ROOT)/share/man/man1/hone*.1; do ! grep -qs 'Made from hone' "$$page" || rm "$$page"; done
	rm -rf $(addprefix $(ROOT)/,libexec/hone share/doc/hone)
	rm -f $(addprefix $(ROOT)/,bin/hone include/hone.mk share/bash-completion/completions/hone $(INSTALLED_LIBRARY))

deb: all | needs-deb
	rm -rf $(BUILD)/deb
	$(MAKE) install PREFIX=/usr DESTDIR=$(BUILD)/deb/debian/hone
	.make/deb $(BUILD)/deb $(VERSION) $(BUILD)
