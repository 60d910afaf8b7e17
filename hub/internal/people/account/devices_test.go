package account_test

import (
	"strings"
	"testing"

	"github.com/canfield-race/canfield/hub/internal/people/account"
	"github.com/canfield-race/canfield/hub/internal/tests/partstest"
	"github.com/canfield-race/canfield/hub/internal/tests/testkit"
)

func newLink(p *partstest.Parts, c account.Caller) account.Caller {
	p.T.Helper()
	return partstest.Got(p.Accounts.NewLink(p.T.Context(), c, c.LinkSalt))(p.T)
}

func redeem(p *partstest.Parts, link string, now account.Caller) account.Caller {
	p.T.Helper()
	return partstest.Got(p.Accounts.Redeem(p.T.Context(), link, now))(p.T)
}

func wantBadLink(p *partstest.Parts, link string) {
	p.T.Helper()
	testkit.WantError(p.T, partstest.Err(p.Accounts.Redeem(p.T.Context(), link, p.Accounts.NewGuest())), "link does not work")
}

func TestLinkSignsInAnotherDeviceAndNoSecretIsStored(t *testing.T) {
	p := partstest.New(t)
	laptop := create(p, "Ada")
	testkit.Want(t, "the link at first", laptop.LinkToken(), "")
	link := newLink(p, laptop).LinkToken()
	testkit.Want(t, "the owner", account.LinkOwner(link), laptop.ID)
	phone := signIn(p, redeem(p, link, account.Caller{}).Token)
	testkit.Want(t, "the phone's player", phone.ID, laptop.ID)
	testkit.Want(t, "the link on the phone", phone.LinkToken(), "")
	testkit.Want(t, "the link on the laptop", signIn(p, laptop.Token).LinkToken(), link)
	wantUnknown(p, "the link as a token", link)
	stored := string(partstest.Got(p.Store.Get(t.Context(), "player/"+laptop.ID))(t)[0])
	for _, token := range []string{laptop.Token, phone.Token, link} {
		testkit.Want(t, "a secret is stored", strings.Contains(stored, strings.TrimPrefix(token, laptop.ID+".")), false)
	}
	for _, bad := range []string{"", link[:len(link)-1], laptop.Token, p.Accounts.NewGuest().Token} {
		wantBadLink(p, bad)
	}
}

func TestSecondTapMakesNoSecondLink(t *testing.T) {
	p := partstest.New(t)
	ada := create(p, "Ada")
	first := newLink(p, ada)
	testkit.Want(t, "the first link again", newLink(p, ada).LinkToken(), first.LinkToken())
	second := newLink(p, first)
	testkit.Want(t, "the second link again", newLink(p, first).LinkToken(), second.LinkToken())
	wantBadLink(p, first.LinkToken())
	redeem(p, second.LinkToken(), account.Caller{})
}

func TestBrowserThatRedeemsTwiceIsOneDevice(t *testing.T) {
	p := partstest.New(t)
	link, browser := newLink(p, create(p, "Ada")).LinkToken(), p.Accounts.NewGuest()
	first := redeem(p, link, browser)
	for what, now := range map[string]account.Caller{"with the old cookie": browser, "with the new cookie": first} {
		again := redeem(p, link, now)
		testkit.Want(t, "the token "+what, again.Token, first.Token)
		testkit.Want(t, "devices "+what, len(again.Tokens), 2)
	}
}

func TestOneDeviceTooManySignsTheOldestOut(t *testing.T) {
	p := partstest.New(t)
	ada := newLink(p, create(p, "Ada"))
	for range 19 {
		redeem(p, ada.LinkToken(), p.Accounts.NewGuest())
	}
	signIn(p, ada.Token)
	testkit.Want(t, "devices", len(redeem(p, ada.LinkToken(), p.Accounts.NewGuest()).Tokens), 20)
	wantUnknown(p, "the oldest", ada.Token)
}

func TestRevokedTokenNeverComesBack(t *testing.T) {
	p := partstest.New(t)
	laptop, browser := newLink(p, create(p, "Ada")), p.Accounts.NewGuest()
	tablet, phone := redeem(p, laptop.LinkToken(), browser), redeem(p, laptop.LinkToken(), account.Caller{})
	testkit.Must(t, p.Accounts.Revoke(t.Context(), phone))
	wantBadLink(p, laptop.LinkToken())
	testkit.Want(t, "revoking in return", p.Accounts.Revoke(t.Context(), laptop), account.ErrUnknown)
	testkit.Want(t, "making a link", partstest.Err(p.Accounts.NewLink(t.Context(), laptop, "")), account.ErrUnknown)

	redeem(p, newLink(p, signIn(p, phone.Token)).LinkToken(), browser)
	wantUnknown(p, "the first token", laptop.Token)
	wantUnknown(p, "the token of a browser that has signed in again", tablet.Token)
}
