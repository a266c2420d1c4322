#include "modules/net/udp/dtls_session.h"

#include "rowan/extend/memory.h"

#include <math.h>
#include <mbedtls/pkcs5.h>
#include <mbedtls/platform_util.h>
#include <string.h>

enum {
    KEY_BYTES = 32,
    STRETCH_ROUNDS = 200000,
    /* In milliseconds. A flight is sent again after the first, which doubles up to the second. */
    FIRST_RESEND = 300,
    LAST_RESEND_OF_CLIENT = 1200,
    LAST_RESEND_OF_SERVER = 2400,
};

/* It is the salt too. One that the client chose would make the server stretch for each stranger. */
static const unsigned char identity[] = "rowan session";

static bool stretch(const char *password, unsigned char key[KEY_BYTES]) {
    mbedtls_md_context_t hash;
    mbedtls_md_init(&hash);
    bool is_done = mbedtls_md_setup(&hash, mbedtls_md_info_from_type(MBEDTLS_MD_SHA256), 1) == 0 &&
                   mbedtls_pkcs5_pbkdf2_hmac(&hash, (const unsigned char *)password,
                                             strlen(password), identity, sizeof identity - 1,
                                             *password ? STRETCH_ROUNDS : 1, KEY_BYTES, key) == 0;
    mbedtls_md_free(&hash);
    return is_done;
}

static bool set_key(mbedtls_ssl_config *config, const char *password) {
    unsigned char key[KEY_BYTES];
    bool is_set = stretch(password, key) &&
                  mbedtls_ssl_conf_psk(config, key, sizeof key, identity, sizeof identity - 1) == 0;
    mbedtls_platform_zeroize(key, sizeof key);
    return is_set;
}

/* With plain PSK, a listener could test guesses of the password on what it had heard. */
bool rw_dtls_setup_open(rw_dtls_setup *setup, const rw_dtls_def *def) {
    static const int suites[] = {MBEDTLS_TLS_ECDHE_PSK_WITH_CHACHA20_POLY1305_SHA256, 0};
    static const mbedtls_ecp_group_id curves[] = {MBEDTLS_ECP_DP_CURVE25519, MBEDTLS_ECP_DP_NONE};
    mbedtls_ssl_config *config = &setup->config;
    setup->def = (rw_dtls_def){.allocator = def->allocator, .send = def->send, .user = def->user};
    mbedtls_entropy_init(&setup->entropy);
    mbedtls_ctr_drbg_init(&setup->random);
    mbedtls_ssl_config_init(config);
    if (mbedtls_ctr_drbg_seed(&setup->random, mbedtls_entropy_func, &setup->entropy, NULL, 0) ||
        mbedtls_ssl_config_defaults(config,
                                    def->server ? MBEDTLS_SSL_IS_CLIENT : MBEDTLS_SSL_IS_SERVER,
                                    MBEDTLS_SSL_TRANSPORT_DATAGRAM, MBEDTLS_SSL_PRESET_DEFAULT))
        return false;
    mbedtls_ssl_conf_rng(config, mbedtls_ctr_drbg_random, &setup->random);
    mbedtls_ssl_conf_min_version(config, MBEDTLS_SSL_MAJOR_VERSION_3, MBEDTLS_SSL_MINOR_VERSION_3);
    mbedtls_ssl_conf_ciphersuites(config, suites);
    mbedtls_ssl_conf_curves(config, curves);
    mbedtls_ssl_conf_handshake_timeout(config, FIRST_RESEND,
                                       def->server ? LAST_RESEND_OF_CLIENT : LAST_RESEND_OF_SERVER);
    return set_key(config, def->password);
}

void rw_dtls_setup_close(rw_dtls_setup *setup) {
    mbedtls_ssl_config_free(&setup->config);
    mbedtls_ctr_drbg_free(&setup->random);
    mbedtls_entropy_free(&setup->entropy);
}

static int send_datagram(void *user, const unsigned char *bytes, size_t size) {
    const rw_dtls_session *session = user;
    const rw_dtls_def *def = &session->setup->def;
    if (!session->is_muted)
        def->send(def->user, session->peer, bytes, size);
    return (int)size;
}

static int take_record(void *user, unsigned char *bytes, size_t room) {
    rw_dtls_session *session = user;
    rw_dtls_record record = session->unread;
    session->unread = (rw_dtls_record){0};
    if (record.size == 0 || record.size > room)
        return MBEDTLS_ERR_SSL_WANT_READ;
    memcpy(bytes, record.bytes, record.size);
    return (int)record.size;
}

static void set_timer(void *user, uint32_t intermediate, uint32_t milliseconds) {
    rw_dtls_session *session = user;
    (void)intermediate;
    session->timer_due = milliseconds ? session->setup->now + milliseconds / 1000.0 : INFINITY;
}

static int get_timer(void *user) {
    const rw_dtls_session *session = user;
    if (session->timer_due == INFINITY)
        return -1;
    return session->setup->now >= session->timer_due ? 2 : 0;
}

rw_dtls_session *rw_dtls_session_create(const rw_dtls_setup *setup, rw_address peer) {
    rw_dtls_session *session = rw_alloc(setup->def.allocator, sizeof *session);
    if (!session)
        return NULL;
    *session = (rw_dtls_session){.setup = setup, .peer = peer, .heard_at = setup->now};
    mbedtls_ssl_init(&session->ssl);
    mbedtls_ssl_set_bio(&session->ssl, session, send_datagram, take_record, NULL);
    mbedtls_ssl_set_timer_cb(&session->ssl, session, set_timer, get_timer);
    if (mbedtls_ssl_setup(&session->ssl, &setup->config) == 0)
        return session;
    rw_dtls_session_destroy(session);
    return NULL;
}

void rw_dtls_session_destroy(rw_dtls_session *session) {
    if (!session)
        return;
    mbedtls_ssl_free(&session->ssl);
    rw_free(session->setup->def.allocator, session);
}

int rw_dtls_session_shake(rw_dtls_session *session, rw_dtls_record record) {
    session->unread = record;
    int result = mbedtls_ssl_handshake(&session->ssl);
    session->unread = (rw_dtls_record){0};
    session->is_open = result == 0;
    return result == MBEDTLS_ERR_SSL_WANT_READ ? 0 : result;
}

size_t rw_dtls_session_read(rw_dtls_session *session, rw_dtls_record record, void *plain,
                            size_t room) {
    /* What did not fit would be given with the next record. */
    if (record.size > room + RW_DTLS_OVERHEAD)
        return 0;
    session->unread = record;
    int length = mbedtls_ssl_read(&session->ssl, plain, room);
    session->unread = (rw_dtls_record){0};
    if (length <= 0)
        return 0;
    session->heard_at = session->setup->now;
    return (size_t)length;
}
